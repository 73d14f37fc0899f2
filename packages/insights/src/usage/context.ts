// How a session's context grew, and what filled it.
import type { ConversationEvent } from "@hookline/core"
import { firstIndex, groupBy } from "@hookline/core/derive"
import { compact } from "@hookline/core/support"
import type { Spent } from "@hookline/store"
import * as Schema from "effect/Schema"

const text = Schema.optional(Schema.String)
const tokens = Schema.optional(Schema.Number)

/** All input tokens of one of the main agent's requests. */
export const ContextSize = Schema.Struct({ time: Schema.String, tokens: Schema.Number })

/** The main agent's context was replaced by a summary. The sizes are those of the requests around it. */
export const Compaction = Schema.Struct({ time: Schema.String, before: tokens, after: tokens })

/** What a call gave the model. */
export const LargeOutput = Schema.Struct({
  id: Schema.String,
  time: Schema.String,
  tool: Schema.String,
  /** The start of its command, or its files. */
  subject: text,
  subagent: text,
  characters: Schema.Int,
  /** The later requests before the next compaction. Each carried it, unless the agent cut it. */
  laterRequests: Schema.Int
})

/** A session's context over time. */
export interface Context {
  readonly context: ReadonlyArray<typeof ContextSize.Type>
  readonly compactedAt: ReadonlyArray<typeof Compaction.Type>
  readonly largestOutputs: ReadonlyArray<typeof LargeOutput.Type>
}

const mostOutputs = 10
const subjectLength = 500
/** A shorter one is a word to the user. */
const longestNotice = 500

/** What ran in the background, a subagent too, gives its result as a notification. */
const sizeOf = ({ type, tool, text = "" }: ConversationEvent): number => {
  if (type === "notification") return text.length > longestNotice ? text.length : 0
  return type === "tool.finished" ? Math.max(tool?.output?.length ?? 0, tool?.error?.length ?? 0) : 0
}

const subjectOf = ({ tool, text = "" }: ConversationEvent): string | undefined =>
  tool ? (tool.command ?? tool.paths?.join(" ")) : /<summary>([^<]+)/.exec(text.slice(0, 2000))?.[1]

export const contextOf = (events: ReadonlyArray<ConversationEvent>, spent: ReadonlyArray<Spent>): Context => {
  const requests = groupBy(
    spent.filter(({ context }) => context !== undefined),
    ({ subagent }) => subagent
  )
  const compactions = events.filter(({ type }) => type === "compaction.started")
  const placeOf = ({ subagent, time }: ConversationEvent) =>
    firstIndex(requests.get(subagent) ?? [], ({ first }) => first > Date.parse(time))
  const laterRequests = (event: ConversationEvent) => {
    const next = compactions.find(({ subagent, time }) => subagent === event.subagent && time >= event.time)
    return (next ? placeOf(next) : (requests.get(event.subagent)?.length ?? 0)) - placeOf(event)
  }
  const main = requests.get(undefined) ?? []
  return {
    context: main.map(({ first, context = 0 }) => ({ time: new Date(first).toISOString(), tokens: context })),
    compactedAt: compactions
      .filter(({ subagent }) => !subagent)
      .map((event) => {
        const [before, ...later] = [-1, 0, 1].map((step) => main[placeOf(event) + step]?.context)
        // Some agents report the request that writes the summary, which still has all of the context.
        const after = later[0] && later[1] ? Math.min(later[0], later[1]) : later[0]
        return compact({ time: event.time, before, after })
      }),
    largestOutputs: events
      .filter((event) => sizeOf(event) > 0)
      .sort((a, b) => sizeOf(b) - sizeOf(a))
      .slice(0, mostOutputs)
      .map((event) => {
        const { entryId: id, time, tool, subagent } = event
        const subject = subjectOf(event)?.slice(0, subjectLength).toWellFormed()
        const figures = { characters: sizeOf(event), laterRequests: laterRequests(event) }
        return compact({ id, time, tool: tool?.name ?? "Background result", subject, subagent, ...figures })
      })
  }
}
