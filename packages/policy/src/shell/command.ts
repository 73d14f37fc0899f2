import { posix } from "node:path"
import { isWindowsPath, windowsPath, windowsPathFrom } from "@hookline/core/support"
import { fromWindows, toWindows, volumeOf } from "../spelling.ts"

/** Stands for the part of a word that is only known once the text runs. It is a private-use character. */
export const unknown = "\uE000"

/** Whether part of some text is only known once the command runs. */
export const isComputed = (text: string): boolean => text.includes(unknown)

/** Text as a person should see it. */
export const readable = (text: string): string => text.replaceAll(unknown, "<?>")

/** What a search lists, for the rules that ask which files are there. */
export interface Search {
  /** The folder that it starts in, as it was written. */
  readonly start: string
  /** Globs for the names or paths that it lists. */
  readonly globs: ReadonlyArray<string>
  /** Globs for those that it leaves out, with all below them. */
  readonly except?: ReadonlyArray<string> | undefined
  readonly depth?: number | undefined
}

/** The name of a file that a search picks by its age or its content. */
export const someFile = "<found>"

/** A word after quoting and expansion. */
export interface Word {
  readonly value: string
  /** It has wildcards that the shell will expand. */
  readonly glob?: boolean | undefined
  /** It stands for whatever a search finds below a folder. */
  readonly found?: boolean | undefined
  readonly search?: Search | undefined
  /** Where `value` stands, letter for letter, in the tool's own text. A rewrite needs that. */
  readonly at?: number | undefined
  /** It stands there between quotes of its own. */
  readonly quoted?: boolean | undefined
  /** To a cmdlet it is no parameter, whatever it starts with. */
  readonly data?: boolean | undefined
  /** It is in one of PowerShell's lists with the word before it. */
  readonly continues?: boolean | undefined
  /** In PowerShell it is a file or a folder as an object, and not only text. */
  readonly isFile?: boolean | undefined
}

/** Something that a command does to a path. */
export interface Access {
  readonly kind: "read" | "edit" | "delete"
  readonly word: Word
  readonly recursive?: boolean | undefined
  /** The word may be no path at all, as with a program that is not known. */
  readonly guessed?: boolean | undefined
  /** The word is no path if the repository has a branch of this name. */
  readonly branch?: string | undefined
  /** If the path is a folder, it only adds to it. */
  readonly adds?: boolean | undefined
  /** The path is where the files of this wildcard land, each under its own name. */
  readonly from?: Word | undefined
}

/** Values by name. `undefined` is the value that the text started with. */
export type FormerEnv = ReadonlyMap<string, ReadonlyArray<string | null | undefined>>

/** The ways to one point of the text, each by its last command that may change a branch. None, if no way leads there. */
export type Courses = ReadonlyArray<Turn | "start" | "lost">

/** A command that may change a branch, and how it ended. */
export interface Turn {
  readonly command: Command
  readonly worked: boolean
}

/** The courses so far, by how their last command ended. */
export interface Flow {
  readonly worked: Courses
  readonly failed: Courses
}

/** One program that shell text starts. A redirection with no program has an empty `program`. */
export interface Command {
  /** Without folder or `.exe`, in lower case. */
  readonly program: string
  readonly name: Word
  readonly args: ReadonlyArray<Word>
  redirects: ReadonlyArray<Access>
  /** The folders it may run in: more than one after a `cd` in a branch. */
  readonly folders: ReadonlyArray<string>
  /** The command whose output is piped into this one. */
  readonly upstream?: Command | undefined
  /** In PowerShell, the objects that are piped into it. */
  readonly piped?: ReadonlyArray<Word> | undefined
  /** Its here-document or here-string. */
  readonly stdin?: Word | undefined
  /** The variables that the text sets for it. `null` is one that it takes away, and under `*`, all that are not listed. */
  readonly env?: ReadonlyMap<string, string | null> | undefined
  /** Other values that they may have, if an assignment was skipped. */
  readonly formerEnv?: FormerEnv | undefined
  /** How the text may have come to it. */
  readonly courses?: Courses | undefined
  /** PowerShell or cmd.exe starts it. */
  readonly powershell?: boolean | undefined
  readonly remote?: boolean | undefined
  /** It runs in a container, so its paths are not this machine's. */
  readonly contained?: boolean | undefined
  /** Paths that it touches and that are not among its words, as through the code of `python -c`. */
  touches?: ReadonlyArray<Access> | undefined
  /** Whatever it reads from an env file, no value is shown. That may depend on the commands after it. */
  concealed?: boolean | undefined
}

/** What shell text would do, as far as reading it can tell. */
export interface Analysis {
  readonly commands: Array<Command>
  /** Why the text cannot be judged in full. */
  opaque?: string | undefined
  /** It has no variables, substitutions or functions, so it does what it says and no more. */
  literal: boolean
}

/** The folders that shell text can name without spelling them. */
export interface Folders {
  readonly cwd: string
  readonly project: string
  readonly home: string
  readonly hooklineHome: string
  readonly temp: string
  /** The variables that move the agents' own folders. One that is not set is empty. */
  readonly agentFolders?: ReadonlyMap<string, string> | undefined
}

/** The shell's state at one point of the text. */
export interface Scope {
  folders: ReadonlyArray<string>
  previousFolders: ReadonlyArray<string>
  variables: Map<string, string>
  /** What the next command gets as its `env`. It is replaced, never changed. */
  env: ReadonlyMap<string, string | null>
  formerEnv: FormerEnv
  readonly remote: boolean
  readonly contained?: boolean | undefined
  readonly run: Run
}

/** What all scopes of one analysis share. */
export interface Run {
  readonly analysis: Analysis
  readonly places: Folders
  /** The env files that the text has loaded into variables. */
  readonly loaded: Array<Word>
  /** The words that stand for many files and have gone into variables, by their text. */
  readonly lists: Map<string, Word>
  /** For each function that the text defines, what follows a call of it. */
  readonly functions: Map<string, (call: Command, scope: Scope) => void>
  /** A branch is on the disk, so its changes outlast a subshell. */
  flow: Flow
  /** The shell prints what it runs, as after `set -x`. */
  traces: boolean
  /** Takes from the budget of work, and throws once it is spent. */
  readonly spend: (steps: number) => void
  /** Records a command and follows whatever it launches. It gives the command as recorded. */
  readonly start: (command: Command, scope: Scope) => Command
  /** Analyses text that a command hands to a shell. */
  readonly script: (text: Word, scope: Scope, language?: "powershell" | "cmd") => void
}

/** How deeply text may be nested. */
export const mostLevels = 32

export const giveUp = ({ run }: Scope, why: string): void => {
  run.analysis.opaque ??= why
}

/** A scope whose changes do not reach its parent. */
export const subshell = (scope: Scope): Scope => {
  scope.run.spend(scope.variables.size >> 4)
  return { ...scope, variables: new Map(scope.variables) }
}

/** hookline's package, and the files in it that start it. */
const ownNames = /(^|[\\/:])(hookline\.[cm]?js|@hookline[\\/]cli(@[^\\/]*)?)$/i

/** A program's bare name, by which rules know it. zsh writes `=git` for the path of git, and npm makes a `.ps1` for each program. */
export const programOf = (name: string): string =>
  ownNames.test(name)
    ? "hookline"
    : name
        .slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1)
        .toLowerCase()
        .replace(/^=(?=\w)|\.(exe|cmd|bat)$|(?<=^(hookline|np[mx]|pnp[mx]|yarn))\.ps1$/g, "")

/** Starts the command that some words of a wrapper spell. */
export const launch = (parent: Command, [name, ...args]: ReadonlyArray<Word>, scope: Scope): void => {
  if (!name) return
  // `npx name@version` runs `name`.
  const program = programOf(name.value).replace(/(?<=.)@.*/s, "")
  const { upstream, stdin, powershell } = parent
  scope.run.start({ program, name, args, redirects: [], folders: scope.folders, upstream, stdin, powershell }, scope)
}

/** A word without its first letters. */
export const tail = (word: Word, from: number): Word => ({
  ...word,
  value: word.value.slice(from),
  at: word.at === undefined ? undefined : word.at + from
})

/** On Linux `\\a\b` is a file's name. A drive or WSL is named there too, as in the words for a Windows program. */
const isForeign = (path: string, folder: string): boolean =>
  isWindowsPath(path) && (folder === "/" || !/^\\\\(?![?.]\\|wsl[$.])/i.test(path))

/** One spelling for the paths of every system, such as `/C:/a`. The folder that it starts from tells which system reads it. */
export const absolute = (path: string, folder: string): string => {
  const onWindows = volumeOf(folder) !== undefined
  if (path.startsWith(unknown) || path.startsWith(`/${unknown}`))
    return posix.resolve("/", onWindows ? path.replaceAll("\\", "/") : path)
  if (onWindows) return fromWindows(windowsPathFrom(toWindows(path), toWindows(folder)))
  const foreign = isForeign(path, folder) ? windowsPath(path) : undefined
  return foreign ? fromWindows(foreign) : posix.resolve(`/${folder}`, path)
}

/** macOS refuses longer paths. The bound keeps one long folder from being paid for with each of many files. */
const longestFolder = 1_024

/** The path of something in a folder. */
export const inside = (folder: string, name: string): string =>
  `${folder.length > longestFolder ? unknown : folder}/${name}`

/** Changes the folder that commands run in. */
export const enterFolder = (scope: Scope, target: string): void => {
  scope.folders = scope.folders.map((from) => absolute(target, from))
  if (scope.folders.every((folder) => folder.length <= longestFolder)) return
  giveUp(scope, `the name of a folder is longer than ${longestFolder} characters`)
  scope.folders = [`/${unknown}`]
}

/** The names in a list that is separated by white space. */
export const namesOf = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/).filter(Boolean))

/** A table by program, from one whose keys each list several programs with spaces between. */
export const byName = <A>(table: Readonly<Record<string, A>>): ReadonlyMap<string, A> =>
  new Map(Object.entries(table).flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)))
