import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { parseBatch } from "../src/write/batch.ts"

const time = "2026-01-01T00:00:00.000Z"
const line = (text: string) =>
  `${JSON.stringify({ v: 1, id: "a", type: "message", agent: "acme", via: "hook", time, receivedAt: time, text })}\r\n`

it("ends a line only at a line break that JSON cannot hold", () => {
  const texts = ["a\u2028b", "\uFFFD"]
  const events = Effect.runSync(parseBatch(Buffer.from(texts.map(line).join("\n")))).flat()
  expect(events.map(({ text }) => text)).toEqual(texts)
})

it("refuses the lines that are not UTF-8", () => {
  const error = Effect.runSync(Effect.flip(parseBatch(Buffer.from(`${line("tea")}\n${line("café")}`, "latin1"))))
  expect(error.refused).toEqual([{ line: 3, reason: "is not UTF-8" }])
})
