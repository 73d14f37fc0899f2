import { runningDaemon, stopDaemon } from "@hookline/hook-runtime"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand, withSubcommands } from "../command.ts"
import { jsonFlag } from "../flags.ts"
import { print, printJson } from "../output/print.ts"

const notRunning = "The daemon is not running. A hook starts it when there is a policy or a guard to apply."

const showStatus = ({ json }: { readonly json?: boolean }) =>
  Effect.flatMap(runningDaemon, (pid) =>
    json
      ? printJson({ running: pid !== undefined, pid })
      : print(pid ? `The daemon is running, as process ${pid}.` : notRunning)
  )

const status = defineCommand(
  { name: "status", summary: "Say whether the daemon is running", examples: ["hookline daemon status --json"] },
  { json: jsonFlag },
  showStatus
)

const stop = defineCommand(
  { name: "stop", summary: "Stop the daemon; the policy holds without it", examples: ["hookline daemon stop"] },
  {},
  () => Effect.flatMap(stopDaemon, (stopped) => print(stopped ? "Stopped the daemon." : notRunning))
)

const about = {
  name: "daemon",
  summary: "See or stop the process that makes decisions fast",
  examples: [...status.examples, ...stop.examples]
}

export const daemon: CliCommand = withSubcommands(defineCommand(about, {}, showStatus), [status, stop])
