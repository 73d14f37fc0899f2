import { loadSettings } from "@hookline/hook-runtime"
import { acceptedTimes, deliveredUpTo, keptSince, withRecord } from "@hookline/standard"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../command.ts"
import { UsageError } from "../errors.ts"
import { flag, jsonFlag, textFlag } from "../flags.ts"
import { plural } from "../output/format.ts"
import { print, printJson, say } from "../output/print.ts"
import { toFilter } from "../reader.ts"

export const prune: CliCommand = defineCommand(
  {
    name: "prune",
    summary: "Delete part of the record for good, and free its disk space",
    details: "Pruned history does not come back at the next backfill. The `retention` setting prunes by itself.",
    examples: [
      "hookline prune --until 90d --dry-run",
      "hookline prune --session 5e253d5d",
      "hookline config set retention 90d"
    ]
  },
  {
    until: textFlag("until", "TIME", `Delete up to ${acceptedTimes}; a day is included`),
    source: textFlag("source", "ID", "Only this agent"),
    session: textFlag("session", "ID", "Only this session"),
    project: textFlag("project", "DIR", "Only sessions that worked in this folder or below it"),
    user: textFlag("user", "NAME", "Only this user's sessions"),
    machine: textFlag("machine", "NAME", "Only what a relay received with the token of this name"),
    repo: textFlag("repo", "NAME", "Only sessions in this repository"),
    dryRun: flag("dry-run", "Count, and delete nothing"),
    force: flag("force", "Also delete what has not yet been delivered to a relay or collector"),
    json: jsonFlag
  },
  ({ dryRun, force, json, ...flags }) =>
    Effect.gen(function* () {
      const filter = yield* toFilter(flags)
      const isNamed = Object.values(flags).some((value) => value !== undefined)
      const settings = yield* loadSettings
      const until = isNamed ? filter.until : keptSince(settings)
      if (!isNamed && until === undefined) {
        return yield* new UsageError({
          message: "Say what to delete, such as --until 90d. See `hookline prune --help`."
        })
      }
      const pruned = yield* (yield* Store).prune({
        ...filter,
        until,
        dryRun,
        upTo: force ? undefined : yield* deliveredUpTo(settings)
      })
      const what = `${plural(pruned.events, "event")} from ${plural(pruned.sessions, "session")}`
      yield* json ? printJson(pruned) : print(`${dryRun ? "Would delete" : "Deleted"} ${what}.`)
      if (pruned.spared > 0)
        yield* say(
          `Spared ${plural(pruned.spared, "event")} that are not yet delivered. Run \`hookline flush\` first, or give --force.`
        )
    }).pipe(withRecord)
)
