import { expect, it } from "vitest"
import { inputText } from "../src/format.ts"
import { holds, searchPattern, spansIn, textPattern, textsOf } from "../src/record/find.ts"

const marked = (text, pattern) => spansIn(text, pattern).map(([start, end]) => text.slice(start, end))

it.each(["greengage", 'needle\\d+"', "example.com/a?b=(1)", "no-force", "a  REVIEW", "overloaded"])(
  "finds %s in a row",
  (text) => {
    const input = { pattern: 'needle\\d+"', more: [{ url: "https://example.com/a?b=(1)" }] }
    const entry = {
      tool: { name: "t", kind: "edit", input },
      changes: [{ patch: "@@\n-greengage\n+damson" }],
      decision: { rule: "no-force", reason: "Open a review." },
      error: "Overloaded"
    }
    const finds = (sought) => textsOf(entry).some((own) => holds(own, textPattern(sought)))
    expect([finds(text), finds(`${text}x`)]).toEqual([true, false])
  }
)

it("marks a search's words in a row where they are so, and else one by one", () => {
  const text = "line 1\nLine: 650 of the Crème brûlée, online"
  const marksFor = (query) => marked(text, searchPattern(query, [text]))
  expect(["line 650", "brulee line", "(", ""].map(marksFor)).toEqual([
    ["Line: 650"],
    ["line", "Line", "brûlée"],
    [],
    []
  ])
})

it("shows an input's texts as they were written", () => {
  expect(inputText({ pattern: "\\d", all: true, edits: [{ old: "a\nb" }] })).toBe(
    "pattern: \\d\nall: true\nedits:\n  - old:\n      a\n      b"
  )
})
