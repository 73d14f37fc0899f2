import { posix } from "node:path"
import { type Fault, isWindowsPath, windowsPath } from "@hookline/core/support"
import picomatch from "picomatch"
import { memo, weakMemo } from "../memo.ts"
import { absolute } from "../shell/command.ts"
import { fromWindows, volumeOf } from "../spelling.ts"
import { foldAt, otherName } from "./names.ts"
import { below, type Place } from "./place.ts"

const roots = ["~", "$HOME", "$HOOKLINE_HOME"]
const scratch = "$SCRATCH"
const agentFiles = "$AGENT_FILES"
const mostWildcards = 8
const special = /[*?[\]{}]/

/** Brackets of the round kind are part of many folder names, and would let a regular expression in. */
export const globMatcher = memo((glob) =>
  picomatch(glob.replace(/[()|+!]/g, "\\$&"), { dot: true, noextglob: true, nonegate: true, windows: false })
)

interface Pattern {
  /** The part before the first wildcard, or undefined for a pattern that matches in any folder. */
  readonly base: string | undefined
  readonly glob: string
  /** Text that every match contains. Looking for it first spares nearly all globs from being compiled. */
  readonly clue: string
}

const compile = memo((source): Pattern => {
  // The question mark of `\\?\` is no wildcard.
  const text = source
    .replaceAll("\\", "/")
    .replace(/^\/\/\?\//, "//./")
    .replace(/(?<=.)\/$/, "/**")
  const segments = text.split("/")
  const isRoot = text === "." || text === ".." || roots.includes(text)
  if (isRoot) return { base: text, glob: "", clue: "" }
  const floats = segments[0] === "**" || segments.length === 1
  const wild = floats ? 0 : segments.findIndex((segment) => special.test(segment))
  const glob = wild < 0 ? "**" : `${segments.length === 1 ? "**/" : ""}${segments.slice(wild).join("/")}`
  const pieces = glob.replace(/[[{].*[\]}]/, "*").split(/[*?/]/)
  const clue = pieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest))
  const start = segments.slice(0, wild < 0 ? undefined : wild).join("/") || "/"
  const base = isWindowsPath(source) ? fromWindows(windowsPath(start) ?? start) : start
  return { base: floats ? undefined : base, glob, clue }
})

export const pathPatternFault = (source: string): Omit<Fault, "path"> | undefined => {
  if (source.startsWith("!")) return { message: `"${source}" is negated.`, suggestion: 'Move it to "except".' }
  // Matching time grows steeply with each wildcard.
  if (source.length > 4096 || source.split(/\*+/).length > mostWildcards + 1) {
    return {
      message: `The pattern has more than ${mostWildcards} wildcards or 4096 characters.`,
      suggestion: "Split it."
    }
  }
  return source.startsWith("$") &&
    source !== scratch &&
    source !== agentFiles &&
    !roots.includes(source.split(/[\\/]/)[0] ?? "")
    ? {
        message: `"${source}" starts with an unknown variable.`,
        suggestion: `Use ${roots.join(", ")}, ${scratch} or ${agentFiles}.`
      }
    : undefined
}

/** A temporary folder that holds the project or the home is somebody's work, not scratch space. */
const isScratch = (path: string, place: Place): boolean => {
  const { temp, project, roots: others, home, system } = place
  const fold = foldAt(path, system) ?? String
  const onDrive =
    volumeOf(path) && otherName(path, place)
      ? ["tmp", "Temp", "Windows/Temp"].map((name) => `${volumeOf(path)}/${name}`)
      : []
  return [temp, "/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", `/private${temp}`, ...onDrive].some(
    (folder) => {
      const [entry] = below(fold(folder), fold(path))?.split("/") ?? []
      if (!entry || folder === home) return false
      return [project, ...others, home].every((kept) => below(`${fold(folder)}/${entry}`, fold(kept)) === undefined)
    }
  )
}

const folders = memo((key) => {
  const [from = "", path = ""] = key.split("\0")
  // One that names no drive stays without, so that `/**` holds every drive.
  return absolute(path, path.startsWith("/") && windowsPath(path) === undefined ? "/" : from)
})

const folderOf = (base: string, root: string, place: Place): string => {
  const variable = roots.find((name) => below(name, base) !== undefined)
  const from = variable === undefined ? root : variable === "$HOOKLINE_HOME" ? place.hooklineHome : place.home
  return folders(`${from}\0${variable === undefined ? base : base.slice(variable.length + 1)}`)
}

/** The folder that holds all that a pattern matches, unless it matches in any folder. */
export const baseOf = (source: string, root: string, place: Place): string | undefined => {
  const { base } = compile(source)
  return base === undefined ? undefined : folderOf(base, root, place)
}

/** How a pattern is laid over a path. */
export interface Overlay {
  readonly place: Place
  /** What relative patterns start from. */
  readonly root: string
  /** A folder matches for what is in it, as when it is deleted. */
  readonly whole?: boolean | undefined
  /** A pattern for any folder stays inside `root`, as an `allow` must. */
  readonly confined?: boolean | undefined
}

/** Whether a pattern starts from a project's root. */
export const isRelative = (source: string): boolean => {
  const { base } = compile(source)
  return base !== undefined && !/^([/~$]|[a-z]:)/i.test(base)
}

/** Deleting `.agent` deletes its `hooks.json`, which is in use only in a folder where an agent may have started. */
const holdsAgentFile = (source: string, path: string, { project, roots, home, cwd, system }: Place): boolean => {
  const folder = /^\*\*\/(\.[^/]+)\//.exec(source)?.[1]
  const isInUse = [project, ...roots, home, cwd].includes(posix.dirname(path))
  const fold = foldAt(path, system) ?? String
  return folder !== undefined && isInUse && globMatcher(fold(folder))(fold(posix.basename(path)))
}

const isAgentFile = (path: string, overlay: Overlay): boolean => {
  const { place, whole } = overlay
  // A copy in a temporary folder is in no agent's use.
  const patterns = place.agentFiles().filter((each) => !(each.startsWith("**/") && isScratch(path, place)))
  return patterns.some((each) => matchesPath(each, path, overlay) || (whole && holdsAgentFile(each, path, place)))
}

const composed = (text: string): string => text.normalize()

const fits = (
  { base, glob, clue }: Pattern,
  given: string,
  overlay: Overlay,
  fold: (text: string) => string
): boolean => {
  const { place, root, whole, confined } = overlay
  const path = fold(given)
  if (!whole && !path.includes(fold(clue))) return false
  const folder = fold(base === undefined ? (confined ? root : "/") : folderOf(base, root, place))
  if (whole && base !== undefined && below(path, folder) !== undefined) return true
  const rest = below(folder, path)
  if (rest === undefined || glob === "") return rest === ""
  return (
    glob === "**" || glob === "**/**" || (rest !== "" && path.includes(fold(clue)) && globMatcher(fold(glob))(rest))
  )
}

/** A call's few paths meet many patterns. */
const readingsOf = weakMemo((place: Place) =>
  memo((path) => {
    const fold = foldAt(path, place.system)
    return { other: otherName(path, place), fold: fold ? memo(fold) : undefined }
  })
)

export const matchesPath = (source: string, given: string, overlay: Overlay): boolean => {
  const { place, confined } = overlay
  if (source === scratch) return isScratch(given, place)
  if (source === agentFiles) return isAgentFile(given, overlay)
  const [pattern, { other, fold: ofDisk }] = [compile(source), readingsOf(place)(given)]
  // A name that came from macOS may keep accents apart from their letters. Elsewhere it is another name, which no `allow` covers.
  const fold = confined ? (ofDisk ?? String) : ofDisk ? (text: string) => composed(ofDisk(text)) : composed
  return (
    fits(pattern, given, overlay, fold) ||
    (other !== undefined && pattern.base !== undefined && fits(pattern, other, overlay, fold))
  )
}
