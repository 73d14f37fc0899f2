import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { describe, expect, it } from "vitest"
import { collect, figuresOf } from "../../../test/support/counted.ts"
import { seeded } from "../../../test/support/seeded.js"
import { countFresh } from "../src/derive.ts"
import { countOnce, pipeline, redact } from "../src/index.ts"
import { finished, observed, requested, shell } from "./events.ts"

const once = (events) => collect(pipeline(events, countOnce))
const typesOf = (events) => events.map(({ type }) => type)
const spent = (key, output, rest = {}, scope = "response") =>
  observed({ type: "usage.reported", usage: { scope, key, output }, ...rest }, "history")
const filler = (count) => Array.from({ length: count }, (_, n) => observed({ type: "other", raw: n, session: "else" }))

/** Events that come one group at a time, each only after the test has seen an event of the one before. */
const live = (...groups) => {
  let goOn = () => {}
  async function* events() {
    for (const group of groups) {
      const seen = new Promise((resolve) => {
        goOn = resolve
      })
      yield* group
      await seen
    }
  }
  return { events: events(), goOn: () => goOn() }
}

describe("a call", () => {
  const echo = shell("echo hi", { id: "1" })

  it("is one request and one end, however many routes saw it", async () => {
    const events = ["hook", "stream", "history"].flatMap((via) => [requested(echo, via), finished(echo, "ok", via)])
    expect(typesOf(await once(events))).toEqual(["tool.requested", "tool.finished"])
  })

  it.each([
    ["no request", [finished(echo, "ok")], "ok"],
    ["no end", [requested(echo)], "unknown"]
  ])("is both where the agent reported %s", async (_, events, outcome) => {
    expect(await once(events)).toMatchObject([
      { type: "tool.requested", tool: { command: "echo hi" } },
      { type: "tool.finished", tool: { command: "echo hi", outcome } }
    ])
  })

  it("is given while the input is still open, and its end has its input", async () => {
    const { events, goOn } = live([requested(echo)], [observed({ type: "turn.ended" })])
    const got = []
    for await (const event of pipeline(events, countOnce)) {
      got.push(event)
      if (event.type !== "tool.finished") goOn()
    }
    expect(got).toMatchObject([
      { type: "tool.requested" },
      { type: "tool.finished", tool: { command: "echo hi" } },
      { type: "turn.ended" }
    ])
  })
})

it("gives a text that comes in pieces whole", async () => {
  const piece = (part, text) => observed({ type: "message", text, merge: { key: "m", part } }, "acp")
  const { events, goOn } = live(
    [observed({ type: "session.started" }), piece(0, "Hello, ")],
    [piece(1, "you."), observed({ type: "turn.ended" })]
  )
  const texts = []
  for await (const { type, text } of pipeline(events, countOnce))
    if (type === "message") texts.push(text)
    else goOn()
  expect(texts).toEqual(["Hello, you."])
})

it("lets go of a session that others have left behind, and still knows it", async () => {
  const echo = shell("echo hi", { id: "1" })
  const first = [requested(echo), finished(echo, "ok"), spent("a", 5)]
  const again = [
    requested(echo, "history"),
    finished(echo, "ok", "history"),
    spent("a", 7),
    spent("", 10, {}, "session")
  ]
  const [all, read] = [[...first, ...filler(3000), ...again], []]
  const got = await collect(
    pipeline(
      all,
      async function* (events) {
        for await (const event of events) yield read.push(event) && event
      },
      countOnce,
      async function* (events) {
        for await (const event of events) if (event.session === "s") yield { ...event, after: read.length }
      }
    )
  )
  expect(figuresOf(got)).toMatchObject({ calls: 1, output: 10 })
  expect(got[0].after).toBeLessThan(2000)
})

it("counts a fork's copy once, though its original was left behind", async () => {
  const turn = (session, n) => [
    observed({ type: "prompt.submitted", text: `Go ${n}`, session, merge: { original: `p${n}` } }, "history"),
    spent(`r${n}`, n, { session, merge: { original: `r${n}` } })
  ]
  const got = await once([
    ...turn("s", 1),
    ...turn("s", 20),
    ...filler(1500),
    ...turn("fork", 20),
    ...turn("fork", 300)
  ])
  expect(figuresOf(got)).toMatchObject({ prompts: 3, output: 321 })
})

it("gives reports of tokens that add up and are never negative, wherever the events are cut", () => {
  const random = seeded(17)
  for (let round = 0; round < 200; round++) {
    let total = 0
    const events = Array.from({ length: 12 }, (_, n) => {
      const [model, output] = [["small", "large"][random(2)], 1 + random(50)]
      total += output + random(3)
      return [
        spent(`r${n}`, random(output), { model }),
        spent(`r${n}`, output, { model }),
        ...(random(4) === 0 ? [spent("", total, { model: "large[1m]" }, "session")] : [])
      ]
    }).flat()
    const got = []
    for (let from = 0, to = 0; from < events.length; from = to) {
      to = from + 1 + random(5)
      got.push(...countFresh(events.slice(from, to), { earlier: events.slice(0, from), sharers: [] }))
    }
    expect(figuresOf(got)).toEqual(figuresOf(countFresh(events, { earlier: [], sharers: [] })))
    expect(got.filter(({ usage }) => usage.output <= 0)).toEqual([])
    expect(new Set(got.map(({ id }) => id)).size).toBe(got.length)
  }
})

it("gives what it holds before it fails, with the input's own error", async () => {
  const [error, got] = [new RangeError("cut off"), []]
  async function* events() {
    yield spent("a", 5)
    throw error
  }
  await expect(async () => {
    for await (const event of pipeline(events(), redact, countOnce)) got.push(event)
  }).rejects.toBe(error)
  expect(figuresOf(got).output).toBe(5)
})

it("can be left while its input waits for ever", async () => {
  const { events } = live([spent("a", 5)])
  const got = []
  for await (const event of pipeline(events, countOnce)) if (got.push(event)) break
  expect(got).toHaveLength(1)
})

it("is an operator on Streams too, and changes nothing a second time", async () => {
  const events = [spent("a", 5), spent("a", 7), spent("", 9, {}, "session"), finished(shell("ls"), "ok")]
  const twice = await Stream.fromIterable(events).pipe(countOnce, countOnce, Stream.runCollect, Effect.runPromise)
  expect(figuresOf([...twice])).toMatchObject({ calls: 1, output: 9 })
})
