// Makes a command of a query: its flags, its refusals and its JSON all come from the query.

import * as Args from "@effect/cli/Args"
import type * as Command from "@effect/cli/Command"
import type * as Options from "@effect/cli/Options"
import type { Services } from "@hookline/home"
import { layerWarnings } from "@hookline/policy"
import {
  Answers,
  answerOf,
  describeFields,
  type Fields,
  filters,
  type Input,
  type LocalQuery,
  onOwnRecord,
  type Question,
  rowsOf,
  type Typed
} from "@hookline/record"
import { checkTracking, openPolicy } from "@hookline/standard"
import type { Filter } from "@hookline/store"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type About, type CliCommand, defineCommand } from "./command.ts"
import { refuseIf, type UsageError } from "./errors.ts"
import { argument, choiceFlag, jsonFlag, textFlag } from "./flags.ts"
import { print, printJson, printJsonArray, say } from "./output/print.ts"
import { type Column, table } from "./output/table.ts"
import { refusedRelayFlag, relayFlag, withAnswers } from "./source.ts"

/** A flag for each parameter, and an argument for a query's subject. A title that ends in dots takes several words. */
const flagsFor = (fields: Fields): Command.Command.Config =>
  Object.fromEntries(
    describeFields(fields).map(({ name, title, description, isSubject }) => {
      if (!isSubject) return [name, textFlag(name, title, description)]
      const word = argument(title.replace("...", ""), description)
      return [name, title.endsWith("...") ? Args.map(Args.atLeast(word, 1), (words) => words.join(" ")) : word]
    })
  )

/** Calls that `track_tools` drops by mistake are gone for good, so the user hears of it without asking `doctor`. */
const sayMistracked = Effect.flatMap(checkTracking, (findings) =>
  Effect.forEach(findings, ({ level, message, fix }) => (level === "problem" ? say(`${message} ${fix}`) : Effect.void))
)

/** A policy that is not in force looks like any other until something gets through. */
const sayBrokenPolicy = Effect.flatMap(openPolicy(), ({ layers, agents }) =>
  Effect.forEach(layerWarnings(layers, agents), (warning) => say(`hookline: ${warning}`))
)

type Run<F extends Fields, Config extends Command.Command.Config> = (
  asked: Question<F> & Command.Command.ParseConfig<Config> & { readonly json: boolean }
) => Effect.Effect<unknown, unknown, Services | Answers>

/** The record of a team has other people's folders, and a typed dot does not show which one it stands for. */
const sayWhichFolder = (typed: Typed, { project, path }: Filter) =>
  Effect.forEach(
    [
      ["project", project, "--repo NAME finds a repository on every machine."],
      ["path", path?.pattern, "A path such as src/app.ts fits in every folder."]
    ] as const,
    ([name, meant, fix]) => (meant === typed[name] ? Effect.void : say(`--${name} stands for ${meant}. ${fix}`))
  )

/** A command that reads a record: it takes the filters, `--json` and `--relay`. It drains this machine's spool first. */
export const defineFiltered = <F extends Fields, Config extends Command.Command.Config>(
  about: About,
  fields: F,
  flags: Config,
  run: Run<F, Config>,
  relay: Options.Options<string | undefined> = relayFlag
): CliCommand =>
  defineCommand(about, { flags, typed: flagsFor({ ...fields, ...filters }), relay, json: jsonFlag }, (parsed) =>
    withAnswers(
      parsed.relay,
      Effect.gen(function* () {
        const question = yield* (yield* Answers).pose(fields, parsed.typed)
        yield* onOwnRecord(Effect.all([sayMistracked, sayBrokenPolicy]), sayWhichFolder(parsed.typed, question.filter))
        yield* run(Object.assign(question, parsed.flags as Command.Command.ParseConfig<Config>, { json: parsed.json }))
      })
    )
  )

/** How a query is shown to a person. */
interface Rendering<F extends Fields, Config extends Command.Command.Config> extends Omit<About, "name" | "summary"> {
  readonly flags?: Config
  /** Runs for JSON too. */
  readonly before?: Run<F, Config>
  readonly show: Run<F, Config>
}

/** The command that asks a query. */
export const defineReader = <F extends Fields, Config extends Command.Command.Config = Record<never, never>>(
  query: LocalQuery & { readonly input: F },
  { flags = {} as Config, before, show, ...about }: Rendering<NoInfer<F>, Config>
): CliCommand =>
  defineFiltered(
    { name: query.command ?? query.name, summary: query.summary, ...about },
    query.input as F,
    flags,
    (asked) =>
      Effect.gen(function* () {
        const [{ filter, json }, input] = [asked, asked.input as Input<Fields>]
        if (before) yield* before(asked)
        if (!json) return yield* show(asked)
        if (query.delivery === "whole") return yield* printJson(yield* answerOf<Fields, unknown>(query, filter, input))
        return yield* printJsonArray(rowsOf<Fields, unknown>(query, filter, input))
      }),
    "route" in query ? relayFlag : refusedRelayFlag(query.name)
  )

/** `--format` for a list that a spreadsheet can take. */
export const tableOrCsv: Options.Options<"table" | "csv" | undefined> = choiceFlag(
  "format",
  ["table", "csv"],
  "The format"
)

export const refuseTwoFormats = (asked: {
  readonly json: boolean
  readonly format: string | undefined
}): Effect.Effect<void, UsageError> => refuseIf(asked.json && asked.format, "Give either --json or --format.")

/** Says what to do about an empty result. */
export const sayEmpty = (things: string, { limit: _, ...filter }: Filter): Effect.Effect<void> =>
  say(
    Object.values(filter).some((value) => value !== undefined)
      ? `No ${things} match. Try fewer filters, or a longer --since.`
      : `No ${things} recorded yet. Run \`hookline init\` and use an agent; \`hookline doctor\` checks the hooks.`
  )

/** What a table shows unless `--limit` is given. JSON is never cut unasked. */
const screenful = 50

/** A longer list comes as several tables, since a table is laid out as a whole. */
const rowsPerTable = 1000

/** Prints a list as a table, and gives the number of its rows. */
export const showRows = <Row, E, R>(
  things: string,
  filter: Filter,
  rowsUnder: (filter: Filter) => Stream.Stream<Row, E, R>,
  render: (rows: ReadonlyArray<Row>) => string
): Effect.Effect<number, E, R> =>
  Effect.gen(function* () {
    const most = filter.limit === undefined ? screenful : rowsPerTable
    const tables = Stream.grouped(rowsUnder({ ...filter, limit: filter.limit ?? screenful + 1 }), rowsPerTable)
    const total = yield* Stream.runFoldEffect(tables, 0, (sum, rows) =>
      Effect.as(print((sum > 0 ? "\n" : "") + render(Chunk.toReadonlyArray(rows).slice(0, most))), sum + rows.length)
    )
    if (filter.limit === undefined && total > screenful)
      yield* say(`Only the first ${screenful} ${things}. --limit 0 shows all.`)
    return total
  })

/** The same with the usual columns, and a word on an empty list. */
export const showTable = <Row, E, R>(
  things: string,
  filter: Filter,
  rowsUnder: (filter: Filter) => Stream.Stream<Row, E, R>,
  columns: ReadonlyArray<Column<Row>>,
  ifEmpty: Effect.Effect<void> = sayEmpty(things, filter)
): Effect.Effect<void, E, R> =>
  Effect.flatMap(
    showRows(things, filter, rowsUnder, (rows) => table(rows, columns)),
    (total) => (total === 0 ? ifEmpty : Effect.void)
  )
