import { describeDelivery, flushRecord, parseDuration, withRecord } from "@hookline/record"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../command.ts"
import { UsageError } from "../errors.ts"
import { flag, jsonFlag, textFlag } from "../flags.ts"
import { print, printJson, say } from "../output/print.ts"
import { oneLine } from "../output/text.ts"
import { tellRelay } from "../tell-relay.ts"

export const flush: CliCommand = defineCommand(
  {
    name: "flush",
    summary: "Deliver all that is pending, and fetch the team's policy",
    details: "Make it the last step of a CI job. The exit code is 1 while anything is undelivered.",
    examples: ["hookline flush", "hookline flush --timeout 2m"]
  },
  {
    timeout: textFlag("timeout", "TIME", "Give up after this many seconds, or a time such as 2m; the default is 30"),
    resend: flag("resend", "Start again from the beginning of the record"),
    abandon: flag("give-up", "Stop waiting for what cannot be delivered, so that it can be pruned"),
    json: jsonFlag
  },
  ({ timeout = "30", resend, abandon, json }) =>
    Effect.gen(function* () {
      const within = parseDuration(timeout) ?? parseDuration(`${timeout}s`)
      if (within === undefined)
        return yield* new UsageError({ message: `--timeout takes seconds or a time such as 2m, not "${timeout}".` })
      const { statuses, notes, failure } = yield* withRecord(flushRecord({ within, resend, abandon }))
      yield* json ? printJson(statuses) : Effect.forEach(statuses, (status) => print(oneLine(describeDelivery(status))))
      yield* Effect.forEach(notes, say)
      yield* tellRelay(within)
      if (failure) return yield* failure
    })
)
