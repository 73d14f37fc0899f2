import { resolve } from "node:path"
import { Registry } from "@hookline/core"
import { backfillRecord } from "@hookline/record"
import type { BackfillSummary } from "@hookline/store"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../command.ts"
import { Failure, refuseIf } from "../errors.ts"
import { flag, jsonFlag, sourcePluginNamed, sourcesFlag, textFlag } from "../flags.ts"
import { count, plural } from "../output/format.ts"
import { print, printJson, say } from "../output/print.ts"
import { table } from "../output/table.ts"
import { toJson } from "../output/text.ts"

const summaryTable = (summaries: ReadonlyArray<BackfillSummary>, dryRun: boolean): string =>
  table(summaries, [
    { title: "agent", cell: ({ agent }) => agent },
    { title: "files", cell: ({ units }) => count(units), right: true },
    { title: "unchanged", cell: ({ unchanged }) => count(unchanged), right: true },
    { title: "sessions", cell: ({ sessions }) => count(sessions), right: true },
    { title: dryRun ? "events read" : "new events", cell: ({ imported }) => count(imported), right: true },
    { title: "skipped", cell: ({ skipped }) => count(skipped), right: true },
    { title: "unreadable", cell: ({ errors }) => (errors.length > 0 ? count(errors.length) : ""), right: true }
  ])

const showNews = (summaries: ReadonlyArray<BackfillSummary>, json: boolean) =>
  Effect.forEach(
    summaries.filter(({ imported }) => imported > 0),
    (summary) => print(json ? toJson(summary) : `${summary.agent}: ${plural(summary.imported, "new event")}`)
  )

export const backfill: CliCommand = defineCommand(
  {
    name: "backfill",
    summary: "Import the history that agents keep on disk",
    details:
      "It only reads their files, takes only what is new, and goes on where it stopped. Nothing is counted twice.",
    examples: [
      "hookline backfill",
      "hookline backfill --source claude --path ~/backup/projects",
      "hookline backfill --watch"
    ]
  },
  {
    sources: sourcesFlag("Only this agent's history"),
    path: textFlag("path", "DIR", "Look here, and not in the usual places"),
    watch: flag("watch", "Keep importing as the history grows"),
    dryRun: flag("dry-run", "Read, and say what would be imported"),
    json: jsonFlag
  },
  ({ sources, watch, dryRun, json, ...input }) =>
    Effect.gen(function* () {
      yield* refuseIf(watch && dryRun, "Give either --watch or --dry-run.")
      yield* Effect.forEach(sources, sourcePluginNamed)
      const path = input.path && resolve(input.path)
      const none = `No history was found ${path ? `in ${path}` : "in the agents' usual places. Name a folder with --path"}.`
      yield* backfillRecord({ sources, path, dryRun, watch }, ({ isFirst, summaries, remarks }) =>
        Effect.gen(function* () {
          if (!isFirst) yield* showNews(summaries, json)
          else if (json) yield* printJson(summaries)
          else yield* summaries.length > 0 ? print(summaryTable(summaries, dryRun)) : say(none)
          yield* Effect.forEach(remarks, say)
          if (dryRun) yield* say("This was a dry run: nothing was stored.")
          if (watch && isFirst) yield* say("Watching. Ctrl-C stops.")
          if (!watch && summaries.some(({ errors }) => errors.length > 0)) return yield* new Failure({ message: "" })
          if (!watch && sources.length === 0 && (yield* Registry).failures.length > 0)
            return yield* new Failure({
              message: "Any history of a plugin that did not load is missing. `hookline plugins` says more."
            })
        })
      )
    })
)
