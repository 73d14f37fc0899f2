import * as Stream from "effect/Stream"
import { expect, it, onTestFinished, vi } from "vitest"
import { using } from "../../../test/support/store.ts"

const start = Date.UTC(2026, 0, 4, 23)

/** A request and the decision about it, as one hook saw them. */
const decided = (name, second, decision, { type = "tool.requested", lane = "user", user = "ann", id = name } = {}) => {
  const time = new Date(start + second * 1000).toISOString()
  const base = {
    ...{ v: 1, agent: "one", via: "hook", time, receivedAt: time, session: user, cwd: "/app" },
    ...{ origin: { machine: `${user}-laptop`, user, repo: "shop" }, merge: { fingerprint: name, channel: lane } },
    tool: { id: type === "other" ? undefined : id, name: "Bash", kind: "shell", command: name }
  }
  const request = `${name} ${lane} ${second}`
  return [
    { ...base, id: request, type },
    { ...base, id: `${request} decision`, type: "decision.made", decision: { request, rule: "r", ...decision } }
  ]
}

const deny = { action: "deny", applied: "deny" }
const told = (store, filter = {}) =>
  Stream.runCollect(Stream.map(store.decisions(filter), ({ tool, verdict }) => `${tool.command} ${verdict}`))

it("takes the strongest of what hooks said about a call, and leaves out rules that stopped nothing", () =>
  using(function* (store) {
    yield* store.append([
      ...decided("later", 1, { action: "ask", applied: "pass" }),
      ...decided("later", 2, { action: "ask", applied: "ask" }, { lane: "project" }),
      ...decided("never", 3, { action: "deny", applied: "pass" }),
      ...decided("escalated", 4, { action: "ask", applied: "deny" }),
      ...decided("approved", 5, { action: "allow", applied: "allow" }),
      ...decided("rewritten", 6, { action: "pass", applied: "pass", rewritten: true })
    ])
    expect([...(yield* told(store))]).toEqual(["escalated denied", "never unenforced", "later asked"])
    expect([...(yield* told(store, { outcome: "denied", user: "ann", repo: "shop" }))]).toEqual(["escalated denied"])
  }))

it("counts once what is no call, although two settings files have a hook for it", () =>
  using(function* (store) {
    const seen = (second, lane) => decided("read", second, deny, { type: "other", lane })
    yield* store.append([...seen(1, "user"), ...seen(1.1, "project"), ...seen(1.2, "user"), ...seen(60, "project")])
    expect(yield* store.decisionTotals(["rule"])).toMatchObject([{ rule: "r", denied: 3 }])
  }))

it("pages the rules of one call without a gap, and forgets what is pruned", () =>
  using(function* (store) {
    const others = [
      { rule: "s", action: "deny", audit: true },
      { rule: "t", action: "ask" }
    ]
    yield* store.append([
      ...decided("a", 1, { action: "deny", applied: "ask", audit: true, others }),
      ...decided("b", 1, deny)
    ])
    const seen = []
    for (let cursor: string | undefined; seen.length === 0 || cursor; ) {
      const page = yield* store.decisionsPage({ limit: 1 }, cursor)
      seen.push(...page.items.map(({ tool, rule, verdict }) => `${tool.command} ${rule} ${verdict}`))
      cursor = page.next
    }
    expect(seen.sort()).toEqual(["a r audited", "a s audited", "a t asked", "b r denied"])
    yield* store.prune({})
    expect(yield* store.decisionTotals(["rule"])).toEqual([])
  }))

it("counts a call that two audit rules would stop once, for the stricter one", () =>
  using(function* (store) {
    const others = [{ rule: "s", action: "ask", audit: true }]
    yield* store.append(decided("a", 1, { action: "deny", applied: "pass", audit: true, others }))
    expect(yield* store.decisionTotals(["user"])).toMatchObject([{ audited: 1, wouldDeny: 1, wouldAsk: 0 }])
    expect(yield* store.decisionTotals(["rule"])).toMatchObject([
      { rule: "r", audited: 1, wouldDeny: 1, wouldAsk: 0 },
      { rule: "s", audited: 1, wouldDeny: 0, wouldAsk: 1 }
    ])
  }))

it("counts by pairs, and by the local day and week", () =>
  using(function* (store) {
    vi.stubEnv("TZ", "Asia/Kolkata")
    onTestFinished(() => void vi.unstubAllEnvs())
    // Sunday 23:59 and Monday 00:01 there.
    const [sunday, monday] = [-271 * 60, -269 * 60]
    const audit = { action: "ask", applied: "pass", audit: true }
    yield* store.append([
      ...decided("a", sunday, deny),
      ...decided("b", monday, deny),
      ...decided("c", monday, audit, { user: "bob" }),
      ...decided("d", monday, deny, { user: "bob" })
    ])
    expect(yield* store.decisionTotals(["day", "user"])).toMatchObject([
      { day: "2026-01-04", user: "ann", denied: 1 },
      { day: "2026-01-05", user: "bob", denied: 1, audited: 1, wouldAsk: 1, wouldDeny: 0 },
      { day: "2026-01-05", user: "ann", denied: 1, audited: 0 }
    ])
    expect(yield* store.decisionTotals(["week"], { verdict: "denied" })).toMatchObject([
      { week: "2025-12-29", denied: 1 },
      { week: "2026-01-05", denied: 2, audited: 0 }
    ])
  }))
