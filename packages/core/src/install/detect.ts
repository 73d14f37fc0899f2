// An agent's folder stays when the agent is removed, and other programs write there too. So only its program counts.
import * as Effect from "effect/Effect"
import { isRecord } from "effect/Predicate"
import { Host, type HostService } from "../host.ts"

/** The forms in which an agent can be installed. */
export interface Distribution {
  /** Its programs. They are looked for on `PATH`, and where installers put them for one user. */
  readonly programs?: ReadonlyArray<string>
  /** Further files or folders that only an installation has. */
  readonly paths?: (host: HostService) => ReadonlyArray<string>
  /** Its desktop applications, by the names that they have on macOS. They need not put a program on `PATH`. */
  readonly applications?: ReadonlyArray<string>
  /** Its extensions for VS Code and its forks, as `publisher.name`. */
  readonly extensions?: ReadonlyArray<string>
}

const userFolders = [".local/bin", ".npm-global/bin", ".bun/bin", ".volta/bin", "bin"]

const programPaths = ({ home, path, platform }: HostService, program: string): ReadonlyArray<string> =>
  userFolders.map((folder) => path.join(home, folder, platform === "win32" ? `${program}.exe` : program))

const applicationPaths = ({ env, home, path, platform }: HostService, name: string): ReadonlyArray<string> => {
  if (platform === "darwin") return ["/", home].map((root) => path.join(root, "Applications", `${name}.app`))
  if (platform === "win32") {
    const roots = [path.join(env.LOCALAPPDATA || path.join(home, "AppData", "Local"), "Programs"), env.ProgramFiles]
    return roots.flatMap((root) => (root ? path.join(root, name, `${name}.exe`) : []))
  }
  const lower = name.toLowerCase().replaceAll(" ", "-")
  const shared = [env.XDG_DATA_HOME || path.join(home, ".local", "share"), "/usr/share", "/usr/local/share"]
  return [
    ...shared.map((folder) => path.join(folder, "applications", `${lower}.desktop`)),
    path.join("/opt", lower),
    // Over SSH and in WSL, an editor's agent runs in a server on this side.
    path.join(home, `.${lower}-server`, "bin")
  ]
}

/** An AppImage is one file, which people keep in a few places under names such as `Name-1.2.3-x86_64.AppImage`. */
const hasImage = ({ home, list, path }: HostService, name: string): Effect.Effect<boolean> => {
  const isImage = (file: string) =>
    /\.appimage$/i.test(file) && path.basename(file).toLowerCase().startsWith(name.toLowerCase())
  return Effect.exists(["Applications", ".local/bin"], (folder) =>
    Effect.map(list(path.join(home, folder)), (files) => files.some(isImage))
  )
}

const editorFolder = /^\.(vscode(-insiders|-oss)?|cursor|windsurf)(-server(-insiders)?)?$/

/** Whether an editor has an extension. The folder of one that was removed stays for a while, and is listed as obsolete. */
export const hasExtension = (host: HostService, id: string): Effect.Effect<boolean> =>
  Effect.gen(function* () {
    const { path } = host
    const editors = (yield* host.list(host.home)).filter((folder) => editorFolder.test(path.basename(folder)))
    return yield* Effect.exists(editors, (editor) =>
      Effect.gen(function* () {
        const obsolete = yield* host.readJson(path.join(editor, "extensions", ".obsolete"))
        const names = (yield* host.list(path.join(editor, "extensions"))).map((folder) => path.basename(folder))
        return names.some(
          (name) => name.replace(/-\d.*/, "").toLowerCase() === id && !(isRecord(obsolete) && obsolete[name])
        )
      })
    )
  })

/** An Installer's `detect`: whether an agent is installed in any of its forms. */
export const detectInstalled = (distribution: Distribution): Effect.Effect<boolean, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const { programs = [], paths = () => [], applications = [], extensions = [] } = distribution
    const places = [
      ...programs.flatMap((program) => programPaths(host, program)),
      ...paths(host),
      ...applications.flatMap((name) => applicationPaths(host, name))
    ]
    return (
      (yield* Effect.exists(programs, (program) => Effect.map(host.which(program), Boolean))) ||
      (yield* Effect.exists(places, host.exists)) ||
      (yield* Effect.exists(applications, (name) => hasImage(host, name))) ||
      (yield* Effect.exists(extensions, (id) => hasExtension(host, id)))
    )
  })
