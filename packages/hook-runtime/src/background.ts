import { parse } from "node:path"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import { assetPath } from "./assets.ts"
import { inSystem32 } from "./system32.ts"

/** What a background process inherits besides the basics: where the record is kept, and where it is sent. */
export const deliveryVariables: ReadonlyArray<string> = [
  "HOOKLINE_DATABASE_URL",
  "HOOKLINE_FORWARD_URL",
  "HOOKLINE_FORWARD_TOKEN",
  "NODE_EXTRA_CA_CERTS",
  ...["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy"],
  "OTEL_EXPORTER_OTLP_ENDPOINT",
  "OTEL_EXPORTER_OTLP_HEADERS",
  "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
  "OTEL_EXPORTER_OTLP_TRACES_HEADERS",
  "OTEL_EXPORTER_OTLP_PROTOCOL",
  "OTEL_SERVICE_NAME",
  "OTEL_RESOURCE_ATTRIBUTES",
  "OTEL_SDK_DISABLED",
  "OTEL_TRACES_EXPORTER"
]

/** What a background process needs to count the user's days, to reach the desktop with a notice, and to read paths in WSL. */
export const desktopVariables: ReadonlyArray<string> = [
  "TZ",
  "DBUS_SESSION_BUS_ADDRESS",
  "XDG_RUNTIME_DIR",
  "DISPLAY",
  "WSL_DISTRO_NAME"
]

/** Where Windows keeps things, and how it finds programs. */
const windowsVariables = ["USERPROFILE", "SystemRoot", "APPDATA", "LOCALAPPDATA", "ProgramData", "PATHEXT", "ComSpec"]

/** The working folder of a process that outlives its hook. Windows would not let the home be deleted while it is one. */
export const backgroundFolder = (home: string): string => (process.platform === "win32" ? parse(home).root : home)

type Variables = Readonly<Record<string, string | undefined>>

/** Starts a program, detached, with some of the variables in `from`. It gets no stream, since an agent waits for those to close. */
const startDetached = (program: string, args: ReadonlyArray<string>, more: Variables, from: Variables) =>
  Effect.flatMap(Home, ({ root }) =>
    Effect.try(() => {
      // Loaded late, since most hooks start nothing.
      const { spawn } = process.getBuiltinModule("node:child_process")
      const inherited = [
        "HOME",
        "PATH",
        ...windowsVariables,
        ...deliveryVariables,
        ...desktopVariables,
        ...Object.keys(from).filter((name) => /^(OTEL_|PG[A-Z])/.test(name))
      ]
      const env = {
        ...Object.fromEntries(inherited.map((name) => [name, from[name]])),
        ...more,
        HOOKLINE_HOME: root
      }
      spawn(program, args, { cwd: backgroundFolder(root), env, detached: true, stdio: "ignore", windowsHide: true })
        .on("error", () => {})
        .unref()
    })
  ).pipe(Effect.ignore)

/** Starts Node in the background. */
export const startInBackground = (
  args: ReadonlyArray<string>,
  more: Readonly<Record<string, string>> = {},
  from: Variables = process.env
): Effect.Effect<void, never, Home> => startDetached(process.execPath, args, more, from)

/**
 * The same, for a process that lives long. On Windows a child of Node inherits every handle that a shell has left open, and
 * a copy of the agent's pipe would keep the agent waiting. A program that Windows Script Host starts inherits none.
 */
export const startForLong = (args: ReadonlyArray<string>): Effect.Effect<void, never, Home> => {
  if (process.platform !== "win32") return startInBackground(args)
  const host = inSystem32("cscript.exe")
  const HOOKLINE_START = [process.execPath, ...args].map((word) => `"${word}"`).join(" ")
  // The engine is named, since an editor may have claimed the file's ending. Wine takes that only after the file.
  return startDetached(host, ["//B", assetPath("start-apart.js"), "//E:JScript"], { HOOKLINE_START }, process.env)
}
