import { parse } from "node:path"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"

/** What a background process inherits besides the basics: where the record is kept, and where it is sent. */
export const deliveryVariables: ReadonlyArray<string> = [
  "HOOKLINE_DATABASE_URL",
  "HOOKLINE_FORWARD_URL",
  "HOOKLINE_FORWARD_TOKEN",
  "NODE_EXTRA_CA_CERTS",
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

/** Starts Node, detached, with some of the variables in `from`. It inherits no stream, since an agent waits for those to close. */
export const startInBackground = (
  args: ReadonlyArray<string>,
  more: Readonly<Record<string, string>> = {},
  from: Readonly<Record<string, string | undefined>> = process.env
): Effect.Effect<void, never, Home> =>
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
      spawn(process.execPath, args, {
        cwd: backgroundFolder(root),
        env,
        detached: true,
        stdio: "ignore",
        windowsHide: true
      })
        .on("error", () => {})
        .unref()
    })
  ).pipe(Effect.ignore)
