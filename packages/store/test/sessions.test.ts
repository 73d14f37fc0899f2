import { deriveSession } from "@hookline/core"
import { toEvent } from "@hookline/core/adapter"
import { groupBy, sumUsage } from "@hookline/core/derive"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { describe, expect, it } from "vitest"
import { using } from "../../../test/support/store.ts"
import { projectsOf } from "../src/projects.ts"
import { titleIn } from "../src/queries/title-text.ts"

const at = (day, minute = 0) => new Date(Date.UTC(2026, 0, day, 12, minute)).toISOString()
const event = (session, time, observation) =>
  toEvent(
    { session, time, ...observation },
    { agent: "one", via: "history", identity: JSON.stringify([session, time, observation]), receivedAt: at(30) }
  )
const call = (session, cwd, origin?) =>
  event(session, at(1), { type: "tool.finished", cwd, origin, tool: { name: "run", kind: "shell", outcome: "ok" } })
const count = (stream) => Effect.map(Stream.runCollect(stream), ({ length }) => length)

const inputBy = (store, by) =>
  Effect.map(store.usage(by), (shares) =>
    Array.from(
      groupBy(shares, ({ group }) => group),
      ([group, own]) => `${group} ${sumUsage(own).input}`
    ).sort()
  )

/** The input that each of some batches gives a receiver, which is sent it as soon as it is stored. */
function* sentInput(store, batches) {
  const sums = []
  for (const batch of batches) {
    yield* store.append(batch)
    sums.push(sumUsage(deriveSession(yield* store.firstStored(batch)).usage).input)
  }
  return sums
}

describe("a fork", () => {
  const spent = (session, day, key, input, rest = {}) =>
    event(session, at(day), {
      type: "usage.reported",
      usage: { scope: "response", key, input },
      merge: { original: key },
      ...rest
    })
  const original = [spent("original", 2, "r1", 3000), spent("original", 9, "r3", 10)]
  const forks = {
    "dates its copy anew": [spent("fork", 5, "r1", 3000), spent("fork", 5, "r2", 400)],
    "keeps the dates, and names its parent": [
      spent("fork", 2, "r1", 3000, { parentSession: "original" }),
      spent("fork", 5, "r2", 400)
    ]
  }
  const cases = Object.entries(forks).flatMap(([how, fork]) => [
    [how, "last", [original, fork]],
    [how, "first", [fork, original]]
  ])

  it.each(cases)("that %s counts once, on its own day, when it is read %s", (_how, _order, batches) =>
    using(function* (store) {
      for (const batch of batches) yield* Effect.zipRight(store.append(batch), store.refresh)
      const sums = (by) => inputBy(store, by)
      expect(yield* sums("session")).toEqual(["fork 400", "original 3010"])
      expect((yield* sums("day")).map((text) => text.split(" ")[1])).toEqual(["3000", "400", "10"])
      yield* store.prune({ session: "original" })
      yield* store.rebuild
      expect(yield* sums("session")).toEqual(["fork 400"])
    })
  )

  it.each(cases)(
    "that %s leaves a receiver's copy with whichever came first, when it is read %s",
    (_how, order, batches) =>
      using(function* (store) {
        expect(yield* sentInput(store, batches)).toEqual(order === "last" ? [3010, 400] : [3400, 10])
        expect(yield* store.firstStored(batches[0])).toEqual(batches[0])
      })
  )

  it("gives a receiver no copy of an original that was pruned", () =>
    using(function* (store) {
      yield* store.append(original)
      yield* store.prune({ session: "original" })
      expect(yield* sentInput(store, [forks["dates its copy anew"]])).toEqual([400])
    }))
})

it.each([["original"], ["fork"]])(
  "counts a subagent once, which only a fork's total has, when the %s is stored first",
  (first) =>
    using(function* (store) {
      const spent = (session, minute, usage, rest = {}) =>
        event(session, at(1, minute), { type: "usage.reported", usage, merge: { original: usage.key }, ...rest })
      const history = (session) => [
        spent(session, 1, { scope: "response", key: "r1", input: 1 }),
        spent(session, 3, { scope: "response", key: "r2", input: 20 }),
        spent(session, 4, { scope: "session", input: 321 })
      ]
      const batches = [
        [
          ...history("original"),
          spent("original", 2, { scope: "response", key: "sub", input: 300 }, { subagent: "a" })
        ],
        history("fork")
      ]
      expect(yield* sentInput(store, first === "fork" ? batches.reverse() : batches)).toEqual([321, 0])
      expect((yield* store.stats()).usage.input).toBe(321)
    })
)

it.each(["abc", "cba", "bca"])("takes a session that another goes on from for its original, in the order %s", (order) =>
  using(function* (store) {
    const reply = (session, minute) =>
      event(session, at(1, minute), {
        type: "usage.reported",
        usage: { scope: "response", key: `r${minute}`, input: minute },
        merge: { original: `r${minute}` }
      })
    const minutes = { a: [1], b: [1, 20], c: [1, 20, 300] }
    for (const name of order)
      yield* Effect.zipRight(store.append(minutes[name].map((minute) => reply(name, minute))), store.refresh)
    expect(yield* inputBy(store, "session")).toEqual(["a 1", "b 20", "c 300"])
  })
)

describe("a fork's running total", () => {
  // The replies hold partial counts, and only the totals the whole.
  const reply = (session, minute) =>
    event(session, at(1, minute), {
      type: "usage.reported",
      usage: { scope: "response", key: `r${minute}`, input: 1 },
      merge: { original: `r${minute}` }
    })
  const total = (session, minute, input) =>
    event(session, at(1, minute), {
      type: "usage.reported",
      usage: { scope: "session", key: "m", input, costUsd: input / 100 }
    })
  const fork = [reply("fork", 1), reply("fork", 5), total("fork", 5, 130)]
  it.each([
    [
      "the original's total, even if that comes later",
      [[reply("a", 1)], fork, [total("a", 1, 100)]],
      ["a 100", "fork 30"]
    ],
    ["its own copy of that", [[reply("a", 1)], [...fork, total("fork", 1, 100)]], ["a 1", "fork 30"]],
    [
      "nothing of the original's later work",
      [[reply("a", 1), total("a", 1, 100), reply("a", 3), total("a", 3, 120)], fork],
      ["a 120", "fork 30"]
    ],
    [
      "what it inherited from another fork",
      [[reply("a", 1), total("a", 1, 100)], fork, [reply("g", 1), reply("g", 5), reply("g", 7), total("g", 7, 135)]],
      ["a 100", "fork 30", "g 5"]
    ],
    [
      "itself, where the original had none when they parted",
      [[reply("a", 1), reply("a", 3), total("a", 3, 120)], fork],
      ["a 120", "fork 1"]
    ]
  ])("counts without %s", (_, batches, expected) =>
    using(function* (store) {
      for (const batch of batches) yield* Effect.zipRight(store.append(batch), store.refresh)
      expect(yield* inputBy(store, "session")).toEqual(expected)
    })
  )
})

describe("a project", () => {
  const repo = "example.com/acme/shop"
  const place = (cwd, known = {}) => ({ cwd, checkout: null, repo: null, sessions: 1, ...known })
  it.each([
    ["by the disk", [place("/w/tax/src", { checkout: "/w/shop" }), place("/w/shop")], "/w/shop"],
    ["by its remote", [place("/w/hotfix", { repo, sessions: 9 }), place("/w/shop", { repo })], "/w/shop"],
    [
      "by a neighbour's remote",
      [place("/w/hotfix"), place("/w/hotfix", { repo }), place("/w/shop", { repo })],
      "/w/shop"
    ],
    [
      "by a folder of worktrees",
      ["/.tool/worktrees/a/src", "/.worktrees/b", ".worktrees/c", "__worktrees/d"].map((end) => place(`/w/shop${end}`)),
      "/w/shop"
    ],
    [
      "by a remote in any letter case",
      [place("/w/a", { repo: "example.com/Acme/Shop" }), place("/w/shop", { repo })],
      "/w/shop"
    ],
    [
      "by its name elsewhere",
      [
        "/home/dev/.tool-worktrees/shop/x",
        "/w/shop-worktrees/tax",
        "/home/dev/conductor/workspaces/shop/paris",
        "/w/shop"
      ].map((cwd) => place(cwd)),
      "/w/shop"
    ],
    ["under either case of a drive's letter", [place("c:\\shop"), place("C:\\shop")], "C:\\shop"],
    ["on Windows", [place("C:\\w\\shop\\.tool\\worktrees\\a"), place("C:\\w\\shop")], "C:\\w\\shop"],
    [
      "by its name in an agent's folder",
      ["/home/dev/.tool/worktrees/a1/shop", "/home/dev/.other/worktrees/shop/b2", "/w/shop"].map((cwd) => place(cwd)),
      "/w/shop"
    ]
  ])("has its worktrees %s", (_, places, project) => {
    for (const order of [places, places.toReversed()])
      expect(order.map(projectsOf(order))).toEqual(places.map(() => project))
  })

  it("is one under /private and in any letter case on macOS alone", () => {
    const places = [place("/private/tmp/Shop", { sessions: 2 }), place("/tmp/shop")]
    expect(places.map(projectsOf(places, { platform: "darwin" }))).toEqual(Array(2).fill("/private/tmp/Shop"))
    expect(places.map(projectsOf(places))).toEqual(["/private/tmp/Shop", "/tmp/shop"])
  })

  it.each([
    ["a folder with a like name", [place("/w/shop"), place("/w/shop-2")]],
    [
      "another repository",
      [place("/w/shop", { repo }), place("/home/dev/.tool/worktrees/a1/shop", { repo: "example.com/other/shop" })]
    ],
    ["a worktree whose name fits two", [place("/a/shop"), place("/b/shop"), place("/home/dev/.tool/worktrees/a1/shop")]]
  ])("does not take in %s", (_, places) => expect(places.map(projectsOf(places))).toEqual(places.map(({ cwd }) => cwd)))

  it("is one in usage and in filters, whichever session comes first, but pruning keeps to the folder", () =>
    using(function* (store) {
      const origin = { repo: "ssh://git@example.com:22/acme/shop.git", branch: "tax" }
      for (const [session, cwd] of [
        ["a", "/w/hotfix"],
        ["b", "/w/shop"]
      ]) {
        const usage = event(session, at(1, 1), { type: "usage.reported", cwd, usage: { scope: "turn", input: 1 } })
        yield* Effect.zipRight(store.append([call(session, cwd, origin), usage]), store.refresh)
      }
      yield* store.append([call("c", "/w/other")])
      const filter = { project: "/w/shop" }
      expect([yield* count(store.events(filter)), yield* count(store.calls(filter))]).toEqual([4, 2])
      expect(yield* store.usage("project")).toMatchObject([
        { group: "/w/other", input: 0 },
        { group: "/w/shop", input: 2 }
      ])
      expect(yield* store.usage("project", filter)).toMatchObject([{ group: "/w/shop", input: 2 }])
      expect(yield* store.sessions(filter)).toMatchObject(Array(2).fill({ project: "/w/shop", repo, branch: "tax" }))
      expect(yield* store.sessions({ project: "/w/hotfix" })).toMatchObject([{ session: "a" }])
      expect(yield* store.prune(filter)).toMatchObject({ sessions: 1 })
    }))
})

describe("a title", () => {
  it.each([
    ["Implement the following plan:\n\n# Plan: Paginate the order list\n\nTwenty a page.", "Paginate the order list"],
    ["Execute this plan:\n# Plan\n## Context\n**Orders** load slowly.", "Orders load slowly."],
    ["fix lint errors:\n```\nunused import\n```", "fix lint errors: unused import"],
    [
      "<ide_opened_file>a.ts</ide_opened_file>\n<system-reminder>\nx\n</system-reminder>\nRound the tax",
      "Round the tax"
    ],
    ["<user_query>\nRound the tax\n</user_query>", "Round the tax"],
    ["[[ ## question ## ]]\nRound the tax", "Round the tax"],
    ["[Image #1] Align [cart.ts](src/cart.ts) with this", "Align cart.ts with this"],
    ["<my-button> is too wide", "<my-button> is too wide"],
    ["Implement the following plan: # Add tax\n\nAt checkout.", "Add tax"],
    ["[Image: source: /tmp/a.png]\nRound the tax", "Round the tax"],
    ["---\nname: x\n---\nRound the tax", "Round the tax"],
    ["<div> is too wide", "<div> is too wide"],
    ["/review main", "/review main"],
    ["税を丸める", "税を丸める"],
    [`${"word ".repeat(30)}`, `${"word ".repeat(19).trim()}…`]
  ])("of %j is %j", (prompt, title) => expect(titleIn(prompt)).toEqual({ title, tells: true }))

  it.each([
    [
      undefined,
      ["/model", "Hi!", "Implement the plan.", "Please continue from where we left off.", "Round the tax", "Then push"],
      "Round the tax"
    ],
    [undefined, ["181", "yes and yes", "let's discuss", "sure, go", "Round the tax"], "Round the tax"],
    ["New Chat", ["Round the tax"], "Round the tax"],
    ["Tax rounding", ["Round the tax"], "Tax rounding"],
    [undefined, ["/review", "ok"], "/review"]
  ])("with the agent's %j and the prompts %j is %j", (own, prompts, title) =>
    using(function* (store) {
      yield* store.append(
        prompts.map((text, minute) => event("s", at(1, minute), { type: "prompt.submitted", text, title: own }))
      )
      expect(yield* store.sessions()).toMatchObject([{ title }])
    })
  )
})
