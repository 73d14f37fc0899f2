import { expect, it } from "vitest"
import { using } from "../../../test/support/store.ts"
import { at, call, eventsOf, prompt, start, step } from "../../insights/test/story.ts"

const task = { name: "task", kind: "subagent" }
const within = (session, parentSession, ...steps) => steps.flat().map((one) => ({ ...one, session, parentSession }))

it("puts subagents' sessions under the one that began them, which may itself be silent, and leaves a fork apart", () =>
  using(function* (store) {
    yield* store.append(
      eventsOf([
        within("main", undefined, prompt(0), call(1, 0, task)[0]),
        within("child", "main", prompt(2), call(3, 0, task)[0]),
        within("grandchild", "child", prompt(4), prompt(900)),
        within("first", undefined, prompt(0)),
        within("fork", "first", prompt(950))
      ])
    )
    const families = yield* store.families({ since: start + 800_000 })
    expect(families.map(({ main, subagents }) => [main, ...subagents].map(({ session }) => session))).toEqual([
      ["main", "child", "grandchild"],
      ["fork"]
    ])
  }))

it("gives the last turns that hooks saw, however much history came after them", () =>
  using(function* (store) {
    const turns = Array.from({ length: 30 }, (_, nth) => [prompt(2 * nth), step(2 * nth + 1, "turn.ended")])
    yield* store.append(eventsOf(turns).map((event) => ({ ...event, via: "hook" })))
    yield* store.append(eventsOf(Array.from({ length: 300 }, (_, nth) => prompt(nth))))
    const { live, history } = yield* store.latestEvents({ agent: "one", session: "s" })
    expect([live[0].type, live.length, live.at(-1).time]).toEqual(["turn.ended", 17, at(59)])
    expect([history.length, history.at(-1).time]).toEqual([200, at(299)])
  }))
