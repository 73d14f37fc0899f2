import stringWidth from "string-width"
import { expect, it } from "vitest"
import { truncate, widthOf } from "../src/output/text.ts"

it("measures every character as the library does, also where it spares loading that", () => {
  const texts = Array.from({ length: 0x2300 }, (_, code) => `a${String.fromCharCode(code).repeat(2)}b`)
  expect(texts.filter((text) => widthOf(text) !== stringWidth(text))).toEqual([])
})

it.each([
  ["café — naïve", 6, "café …"],
  ["日本語のテキスト", 6, "日本…"],
  ["abc", 3, "abc"],
  ["abc", 1, "…"],
  ["abc", 0, "…"]
])("cuts %s to %i columns", (text, width, cut) => {
  expect(truncate(text, width)).toBe(cut)
})
