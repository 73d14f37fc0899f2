import { type Entry, Host, Registry } from "@hookline/core"
import {
  type Answers,
  type Asking,
  type AskingFailure,
  answerOf,
  type Input,
  queries,
  relayBeingRead
} from "@hookline/record"
import { type RenderOptions, renderSession } from "@hookline/share"
import type { Filter } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { refuseIf } from "../errors.ts"
import { choiceFlag, flag } from "../flags.ts"
import { renderConversation } from "../output/conversation.ts"
import { costText } from "../output/cost.ts"
import { localTime, plural } from "../output/format.ts"
import { print } from "../output/print.ts"
import { style } from "../output/style.ts"
import { oneLine, shortPath } from "../output/text.ts"
import { defineReader } from "../reader.ts"

type Asked = Input<typeof queries.session.input>

const showText = (filter: Filter, input: Asked): Asking<void> =>
  Effect.gen(function* () {
    const { events, ...session } = yield* answerOf(queries.session, filter, input)
    const { agent, title, cwd, startedAt, prompts, calls, failed, usage } = session
    const facts = [
      localTime(startedAt),
      cwd && shortPath(cwd),
      plural(prompts, "prompt"),
      plural(calls, "call"),
      `${failed} failed`,
      costText(usage)
    ]
    yield* print(style.bold(oneLine(`${agent} ${session.session} ${title ?? ""}`)))
    yield* print(`${oneLine(facts.filter(Boolean).join(", "))}\n\n${renderConversation(events)}`)
  })

const showDocument = (
  filter: Filter,
  { id }: Asked,
  options: RenderOptions
): Effect.Effect<void, AskingFailure, Answers | Host | Registry> =>
  Effect.gen(function* () {
    const { events, usage, ...session } = yield* answerOf(queries.session, filter, { id, entries: "true" })
    const name = (yield* Registry).plugins.find((plugin) => plugin.id === session.agent)?.agent?.name
    const home = session.machine || (yield* relayBeingRead) ? undefined : (yield* Host).home
    const recorded = { ...session, events: events as ReadonlyArray<Entry> }
    const { since, until, tool, kind, outcome, path, rule, branch, limit } = filter
    const isPart = [since, until, tool, kind, outcome, path, rule, branch, limit || undefined].some(
      (given) => given !== undefined
    )
    yield* print(yield* renderSession(recorded, { ...options, name, home, isPart, cost: costText(usage) }))
  })

export const show: CliCommand = defineReader(queries.session, {
  details: "As Markdown or HTML it is a document to share, with home paths as ~ and without thoughts.",
  examples: [
    "hookline show 5e253d5d",
    "hookline show 5e253d5d --format html > session.html",
    "hookline show 5e253d5d --brief | gh pr comment --body-file -"
  ],
  flags: {
    format: choiceFlag("format", ["text", "markdown", "md", "html"], "The format"),
    markdown: flag("markdown", "The same as --format markdown"),
    brief: flag("brief", "Only the main points, as Markdown that fits a pull request")
  },
  before: ({ brief, format, json }) =>
    refuseIf(
      brief && (json || format === "text"),
      `--brief is Markdown or HTML. Leave out ${json ? "--json" : "--format text"}.`
    ),
  show: ({ filter, input, format = "text", markdown, brief }) =>
    format === "text" && !markdown && !brief
      ? showText(filter, input)
      : showDocument(filter, input, { format: format === "html" ? "html" : "markdown", brief })
})
