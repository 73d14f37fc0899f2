import { loadSettings } from "@hookline/home"
import { sendNotice } from "@hookline/record"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../command.ts"
import { Failure } from "../errors.ts"
import { say } from "../output/print.ts"

const test = { event: "test", title: "hookline works", message: "Notices about your agents will arrive here." } as const

export const notify: CliCommand = defineCommand(
  {
    name: "notify",
    summary: "Send a test notice to the desktop and the webhook that the settings name",
    examples: ["hookline config set notify.desktop true", "hookline notify"]
  },
  {},
  () =>
    Effect.gen(function* () {
      const results = yield* sendNotice((yield* loadSettings).notify ?? {}, test)
      for (const { place, fault } of results) if (!fault) yield* say(`Sent a notice to the ${place}.`)
      const faults =
        results.length > 0
          ? results.flatMap(({ fault }) => fault ?? [])
          : ["Notices are off. Run `hookline config set notify.desktop true`, or set notify.webhook to an address."]
      if (faults.length > 0) return yield* new Failure({ message: faults.join("\n") })
    })
)
