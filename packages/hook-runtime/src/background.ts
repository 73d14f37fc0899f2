import { spawn } from "node:child_process"
import * as Effect from "effect/Effect"
import { Home } from "./home.ts"

/** Starts the bundle in the home, detached. It inherits no stream, since an agent waits for those to close. */
export const startInBackground = (script: string, args: ReadonlyArray<string>): Effect.Effect<void, never, Home> =>
  Effect.flatMap(Home, ({ root }) =>
    Effect.try(() => {
      const { HOME, PATH, USERPROFILE, SystemRoot } = process.env
      const env = { HOME, PATH, USERPROFILE, SystemRoot, HOOKLINE_HOME: root }
      spawn(process.execPath, [script, ...args], { cwd: root, env, detached: true, stdio: "ignore", windowsHide: true })
        .on("error", () => {})
        .unref()
    })
  ).pipe(Effect.ignore)
