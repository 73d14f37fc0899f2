import { expect, it } from "vitest"
import { extendFeed, feedSize } from "../src/record/feed.ts"

const entry = (id, second, text = id) => ({ id, type: "message", text, time: new Date(second * 1000).toISOString() })
const news = (key, ids, ...entries) => ({ sessions: [{ key, ids, entries }], isWhole: false })
const textsAfter = (...all) => all.reduce(extendFeed, []).map(({ entry }) => entry.text)

it("keeps rows by their ids, in order of time, and drops those that the relay no longer has", () => {
  const start = [news(1, ["a", "b"], entry("a", 1), entry("b", 3)), news(2, ["a"], entry("a", 2, "elsewhere"))]
  expect(textsAfter(...start)).toEqual(["a", "elsewhere", "b"])
  expect(textsAfter(...start, news(1, ["a", "b"], entry("a", 1, "longer")))).toEqual(["longer", "elsewhere", "b"])
  expect(textsAfter(...start, news(1, ["b"]))).toEqual(["elsewhere", "b"])
  expect(textsAfter(...start, { ...news(3, ["c"], entry("c", 0)), isWhole: true })).toEqual(["c"])
})

it("keeps only the latest", () => {
  const texts = textsAfter(...Array.from({ length: 400 }, (_, nth) => news(nth, [`${nth}`], entry(`${nth}`, nth))))
  expect([texts.length, texts.at(-1)]).toEqual([feedSize, "399"])
})
