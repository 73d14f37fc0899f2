import * as Args from "@effect/cli/Args"
import { Answers, type Input, queries, rowsOf } from "@hookline/record"
import type { Filter } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { CliCommand } from "../command.ts"
import { argument } from "../flags.ts"
import { print, printJsonArray, say } from "../output/print.ts"
import { hitColumns, sessionRenderer } from "../output/search.ts"
import { defineFiltered, showTable } from "../reader.ts"

type Asked = Input<typeof queries.search.input>

/** About a screenful. */
const usualSessions = 10

/** The shell has taken the quotes off a phrase, and left it as one argument. */
const requoted = (word: string): string => (/\S\s+\S/.test(word) && !/["“”„‟«»＂]/.test(word) ? `"${word}"` : word)

/** People and scripts also quote a whole list of words, so such a phrase is taken apart if nothing holds it. */
const queryOf = (words: ReadonlyArray<string>, filter: Filter, { type }: Omit<Asked, "q">, json: boolean) =>
  Effect.gen(function* () {
    const { q: loose } = (yield* (yield* Answers).pose({ q: queries.search.input.q }, { q: words.join(" ") })).input
    const strict = words.map(requoted).join(" ")
    if (strict === loose) return loose
    const first = yield* Stream.runHead(rowsOf(queries.search, { ...filter, limit: 1 }, { q: strict, type }))
    if (Option.isSome(first)) return strict
    if (!json) yield* say(`Nothing holds ${strict} in a row, so each word is looked for by itself.`)
    return loose
  })

const showSessions = (filter: Filter, asked: Asked, ifEmpty: Effect.Effect<void>) =>
  Effect.gen(function* () {
    const render = sessionRenderer(asked.q)
    const isCut = (nth: number) => filter.limit === undefined && nth >= usualSessions
    const rows = rowsOf(queries.search, { ...filter, limit: filter.limit ?? usualSessions + 1 }, asked)
    const total = yield* Stream.runFoldEffect(rows, 0, (nth, row) =>
      Effect.as(isCut(nth) ? Effect.void : print(`${nth > 0 ? "\n" : ""}${render(row)}`), nth + 1)
    )
    if (total === 0) return yield* ifEmpty
    const cut = isCut(total - 1) ? `Only the best ${usualSessions} sessions. --limit 0 shows all. ` : ""
    yield* say(`\n${cut}\`hookline show ID\` opens a session, and --session ID lists all of its hits.`)
  })

const { q: _, ...options } = queries.search.input

export const search: CliCommand = defineFiltered(
  {
    name: queries.search.name,
    summary: queries.search.summary,
    details:
      "Every word must be there, or start a word that is, and words in quotes must be in a row. Case, accents and punctuation make no difference. Titles and prompts come first, then replies, calls and their output. The text has a row for each session, and JSON one for each hit.",
    examples: [
      "hookline search ECONNREFUSED",
      "hookline search login redirect --since 4w --source cursor",
      'hookline search "rate limit" --type prompt'
    ]
  },
  options,
  { words: Args.atLeast(argument("text", "The words to find"), 1) },
  ({ words, filter, input, json }) =>
    Effect.gen(function* () {
      const q = yield* queryOf(words, filter, input, json)
      const { by = json || filter.session !== undefined ? "hit" : "session" } = input
      const asked = { q, type: input.type, by }
      if (json) return yield* printJsonArray(rowsOf(queries.search, filter, asked))
      const shown = q.includes('"') ? q : `"${q}"`
      const none = say(`Nothing holds ${shown}. Try fewer words or filters; \`hookline backfill\` adds history.`)
      if (by === "session") return yield* showSessions(filter, asked, none)
      yield* showTable("hits", filter, (some) => rowsOf(queries.search, some, asked), hitColumns, none)
    })
)
