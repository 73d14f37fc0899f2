import { queries, replayCalls, rowsOf } from "@hookline/record"
import { openPolicy } from "@hookline/standard"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../../command.ts"
import { callColumns } from "../../output/calls.ts"
import { count, plural } from "../../output/format.ts"
import { print, printJsonArray, say, write } from "../../output/print.ts"
import { paintOutcome } from "../../output/style.ts"
import { table } from "../../output/table.ts"
import { toJson } from "../../output/text.ts"
import { defineFiltered, sayEmpty, showRows } from "../../reader.ts"
import { failIfBroken, fileFlag, noPolicy, sayFindings } from "./shared.ts"

const shownByDefault = 20

export const replay: CliCommand = defineFiltered(
  {
    name: "replay",
    summary: "Show what the policy would have done to recorded calls",
    details:
      "Nothing is run or changed. --limit bounds the calls that are listed, not those that are counted. With --relay the calls are the relay's, and the policy is still this machine's.",
    examples: ["hookline policy replay --since 30d", "hookline policy replay --file draft.yaml --json"]
  },
  {},
  { file: fileFlag },
  ({ filter: { limit, ...filter }, file, json }) =>
    Effect.gen(function* () {
      const policy = yield* openPolicy(file)
      yield* sayFindings(policy)
      yield* failIfBroken(policy)
      const most = (limit ?? (json ? 0 : shownByDefault)) || Infinity
      const counts = new Map<string, { rule: string; action: string; count: number }>()
      let [total, affected] = [0, 0]
      const listed = Stream.mapConcat(
        replayCalls(policy.engine, rowsOf(queries.calls, filter, {})),
        ({ would, ...call }) => {
          total++
          if (!would) return []
          const key = `${would.action} ${would.rule}`
          counts.set(key, { rule: would.rule, action: would.action, count: (counts.get(key)?.count ?? 0) + 1 })
          return affected++ < most ? [{ ...call, would }] : []
        }
      )
      const rules = () => [...counts.values()].sort((a, b) => b.count - a.count)
      if (json) {
        // The calls come first, since the totals are known only after the last.
        yield* Effect.zipRight(write('{"calls": '), printJsonArray(listed))
        return yield* print(`, ${toJson({ total, affected, rules: rules() }).slice(1)}`)
      }
      yield* showRows(
        "calls",
        { limit: 0 },
        () => listed,
        (calls) =>
          table(calls, [
            callColumns.time,
            callColumns.agent,
            { title: "would", cell: ({ would }) => would.action, paint: paintOutcome },
            { title: "rule", cell: ({ would }) => would.rule },
            callColumns.subject
          ])
      )
      if (total === 0) return yield* sayEmpty("calls", filter)
      const summary = `The policy would have applied to ${count(affected)} of ${plural(total, "call")}.`
      if (affected === 0)
        return yield* Effect.zipRight(print(summary), policy.layers.length === 0 ? say(noPolicy) : Effect.void)
      const byRule = table(rules(), [
        { title: "rule", cell: ({ rule }) => rule },
        { title: "would", cell: ({ action }) => action, paint: paintOutcome },
        { title: "calls", cell: (row) => count(row.count), right: true }
      ])
      yield* print(`\n${byRule}\n\n${summary}`)
      if (affected > most) yield* say(`Only the latest ${most} calls are listed. --limit 0 shows all.`)
    })
)
