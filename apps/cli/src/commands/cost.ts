import { answerOf, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { costText, sayGaps, sayStrayPrices } from "../output/cost.ts"
import { localMinute, plural } from "../output/format.ts"
import { print, say } from "../output/print.ts"
import { costSections } from "../output/session-cost.ts"
import { style } from "../output/style.ts"
import { oneLine, shortPath } from "../output/text.ts"
import { defineReader } from "../reader.ts"

const topRows = 15

export const cost: CliCommand = defineReader(queries.cost, {
  details: "It is always about the whole session. `hookline sessions --sort cost` lists the dearest.",
  examples: ["hookline cost 5e253d5d", "hookline cost 5e253d5d --limit 0", "hookline cost 5e253d5d --json"],
  before: () => sayStrayPrices,
  show: ({ filter, input }) =>
    Effect.gen(function* () {
      const answer = yield* answerOf(queries.cost, filter, input)
      const { agent, session, title = "", startedAt, project, prompts, turns } = answer
      const facts = [
        costText(answer) || "No tokens",
        plural(prompts, "prompt"),
        localMinute(startedAt),
        project && shortPath(project)
      ]
      const head = `${style.bold(oneLine(`${agent} ${session} ${title}`))}\n${oneLine(facts.filter(Boolean).join(", "))}`
      const most = filter.limit === undefined ? topRows : filter.limit || Number.POSITIVE_INFINITY
      yield* print([head, ...costSections(answer, most)].join("\n\n"))
      if (answer.estimated) yield* say("\n~ is an estimate from list prices, which a subscription may not charge.")
      if (turns.some(({ incomplete, costUsd }) => incomplete && costUsd !== undefined))
        yield* say("+ marks a prompt with missing tokens.")
      yield* sayGaps(answer)
    })
})
