// The figures of counted events and of a store, in one shape.
import * as Effect from "effect/Effect"

const tokens = ["input", "output", "cacheRead", "cacheWrite"]

export const collect = async (items) => {
  const all = []
  for await (const item of items) all.push(item)
  return all
}

export const figuresOf = (events) => ({
  calls: events.filter(({ type }) => type === "tool.requested").length,
  prompts: events.filter(({ type }) => type === "prompt.submitted").length,
  ...Object.fromEntries(tokens.map((name) => [name, events.reduce((sum, { usage }) => sum + (usage?.[name] ?? 0), 0)]))
})

export const figuresIn = (store) =>
  Effect.map(store.stats({}), ({ calls, prompts, usage }) => ({
    calls,
    prompts,
    ...Object.fromEntries(tokens.map((name) => [name, usage[name]]))
  }))
