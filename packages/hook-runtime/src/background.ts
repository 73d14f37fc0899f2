import * as Effect from "effect/Effect"
import { Home } from "./home.ts"

/** Starts Node in the home, detached. It inherits no stream, since an agent waits for those to close. */
export const startInBackground = (args: ReadonlyArray<string>): Effect.Effect<void, never, Home> =>
  Effect.flatMap(Home, ({ root }) =>
    Effect.try(() => {
      // Loaded late, since most hooks start nothing.
      const { spawn } = process.getBuiltinModule("node:child_process")
      const { HOME, PATH, USERPROFILE, SystemRoot } = process.env
      const env = { HOME, PATH, USERPROFILE, SystemRoot, HOOKLINE_HOME: root }
      spawn(process.execPath, args, { cwd: root, env, detached: true, stdio: "ignore", windowsHide: true })
        .on("error", () => {})
        .unref()
    })
  ).pipe(Effect.ignore)
