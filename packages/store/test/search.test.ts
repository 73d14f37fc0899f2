import { toEvent } from "@hookline/core/adapter"
import { expect, it } from "vitest"
import { using } from "../../../test/support/store.ts"

const receivedAt = "2026-01-01T12:00:00.000Z"
const seen = (identity, observation) =>
  toEvent({ session: "s", cwd: "/shop", ...observation }, { agent: "one", via: "hook", identity, receivedAt })
const call = (id, kind, input, rest = {}) =>
  seen(id, { type: "tool.finished", tool: { id, name: kind, kind, input, outcome: "ok" }, ...rest })
const denial = (request, rule, reason) => {
  const decision = { request: request.id, action: "deny", applied: "deny", rule, reason }
  return seen(rule, { type: "decision.made", tool: request.tool, decision })
}

const prompt = seen("p", { type: "prompt.submitted", text: "Tidy the orchard's ledger" })
const grep = call("g", "search", { pattern: "needle.*haystack" })
const fetch = call("f", "fetch", { url: "https://example.com/guide?page=2" })
const edit = call("e", "edit", { edits: [{ old_string: "medlar", new_string: "quince" }] })
const write = call("w", "edit", { content: "damson" }, { raw: { diff: "@@ -1 +1 @@\n far\n-greengage\n+damson" } })
const mcp = call("m", "mcp", {})
const push = seen("d", { type: "tool.requested", tool: { id: "d", name: "sh", kind: "shell", command: "git push" } })
const refusal = denial(prompt, "polite-prompts", "Say please.")
const events = [
  prompt,
  refusal,
  grep,
  fetch,
  edit,
  write,
  mcp,
  push,
  denial(push, "no-force", "Open a review instead.")
]

it.each([
  ["haystack", grep, "call"],
  ["example.com/guide", fetch, "call"],
  ["medlar", edit, "call"],
  ["quince", edit, "call"],
  ["greengage", write, "call"],
  ["mcp", mcp, "call"],
  ["no-force", push, "call"],
  ["git push review", push, "call"],
  ["push", push, "call"],
  ["polite-prompts", refusal, "decision"],
  ["please", refusal, "decision"]
])("finds %s once, and names its session and project", (text, { id }, type) =>
  using(function* (store) {
    yield* store.append(events)
    expect(yield* store.search(text)).toMatchObject([{ id, type, title: prompt.text, project: "/shop" }])
    expect(yield* store.search(text, { agent: "two" })).toEqual([])
  })
)

it("finds neither an input's keys nor a patch's unchanged lines", () =>
  using(function* (store) {
    yield* store.append(events)
    expect([yield* store.search("old_string"), yield* store.search("far")]).toEqual([[], []])
  }))
