import * as Args from "@effect/cli/Args"
import { eventMatches, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { Failure } from "../errors.ts"
import { choiceFlag, flag } from "../flags.ts"
import { renderConversation } from "../output/conversation.ts"
import { localTime, plural } from "../output/format.ts"
import { renderMarkdown } from "../output/markdown.ts"
import { print, printJson } from "../output/print.ts"
import { style } from "../output/style.ts"
import { oneLine, shortPath } from "../output/text.ts"
import { defineReader, sessionNamed } from "../reader.ts"

export const show: CliCommand = defineReader(
  {
    name: "show",
    summary: "Show one session as a conversation",
    examples: ["hookline show 5e253d5d", "hookline show 5e253d5d --format markdown > session.md"]
  },
  {
    id: Args.withDescription(Args.text({ name: "session" }), "A session's id, or its start"),
    format: choiceFlag("format", ["text", "markdown", "md"], "The format"),
    markdown: flag("markdown", "The same as --format markdown")
  },
  (filter, { id, format = "text", markdown, json }) =>
    Effect.gen(function* () {
      const store = yield* Store
      const key = yield* sessionNamed(id, filter)
      const [session] = key ? yield* store.sessions({ machine: "", ...key }) : []
      if (!session)
        return yield* new Failure({ message: `There is no session "${id}". \`hookline sessions\` lists them.` })
      const events = (yield* store.conversation(session))
        .filter((event) => eventMatches(filter, event))
        .slice(0, filter.limit || undefined)
      if (json) return yield* printJson({ ...session, events })
      if (markdown || format !== "text") return yield* print(renderMarkdown(session, events))
      const { agent, title, cwd, startedAt, prompts, calls, failed } = session
      const facts = [
        localTime(startedAt),
        cwd && shortPath(cwd),
        plural(prompts, "prompt"),
        plural(calls, "call"),
        `${failed} failed`
      ]
      yield* print(style.bold(oneLine(`${agent} ${session.session} ${title ?? ""}`)))
      yield* print(`${oneLine(facts.filter(Boolean).join(", "))}\n\n${renderConversation(events)}`)
    })
)
