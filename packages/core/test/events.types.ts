// What must compile, and what must not. The install tests check this file against the packed packages too.
import {
  type Checkpoint,
  countOnce,
  defineHook,
  type Event,
  inBatches,
  merge,
  pipeline,
  type ReadableSource,
  redact,
  type Tool,
  trackTools
} from "@hookline/core"

export const narrowing = (event: Event): ReadonlyArray<string | number | undefined> => {
  if (event.type === "tool.finished") return [event.tool.name, event.tool.outcome]
  if (event.type === "usage.reported") return [event.usage.output]
  if (event.type === "decision.made") return [event.decision.action]
  // @ts-expect-error: only some types are sure to have a tool
  return [event.tool?.command, event.tool.name]
}

export const kinds = (tool: Tool): Tool<"shell"> | Tool<"mcp"> | undefined => {
  if (tool.kind === "shell" || tool.kind === "mcp") return tool
  // @ts-expect-error: only a shell has a command
  tool.command?.trim()
  return tool.command
}

export const slips = (event: Event<"tool.finished">, any: Event): ReadonlyArray<unknown> => [
  // @ts-expect-error
  any.type === "tool.finishd",
  // @ts-expect-error
  event.tool.kind === "shel",
  // @ts-expect-error
  event.tool.outcome === "faild",
  // @ts-expect-error
  event.via === "hooks",
  // @ts-expect-error
  event.tool.comand,
  // @ts-expect-error
  defineHook("slip", ["prompt.submited"], () => {})
]

export const hook: unknown = defineHook("typed", ({ tool }) => (tool.name ? { action: "deny" } : undefined))

export const stages = (source: ReadableSource, checkpoint: Checkpoint): ReadonlyArray<unknown> => {
  const both = merge(source.readHistory({ since: new Date(), checkpoint }), source.readHistory("folder"))
  const counted: AsyncIterable<Event & { readonly entryId: string }> = pipeline(both, redact, countOnce)
  const events: AsyncIterable<Event> = pipeline(both, countOnce, trackTools(["shell"]), redact)
  const names: AsyncIterable<string> = pipeline(both, countOnce, async function* (all) {
    for await (const event of all) if (event.type === "tool.requested") yield event.tool.name
  })
  const batches: AsyncIterable<ReadonlyArray<string>> = inBatches(names)
  // @ts-expect-error
  return [counted, events, pipeline(both), batches, source.readHistory({ sinse: 1 })]
}
