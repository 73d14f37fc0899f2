import { eventLayout } from "@hookline/core/redact"
import { expect, it } from "vitest"
import { joinEvent, splitEvent } from "../src/rows.ts"

const written = (fields: ReadonlyArray<string>) => Object.fromEntries(fields.map((field) => [field, "written"]))

it("keeps every content field out of the head but the title, and joins the halves again", () => {
  const tool = { name: "Bash", ...written(eventLayout.metadata.get("tool").content) }
  const event = { v: 1, id: "a", origin: { host: "h" }, ...written(eventLayout.content), tool, later: 1 }
  const row = splitEvent(event)
  expect(JSON.parse(row.head)).toEqual({ title: "written", tool: { name: "Bash" }, later: 1 })
  expect(joinEvent({ seq: 1, ...row })).toEqual(event)
})

it("keeps the exact id where its column cannot", () => {
  const event = { v: 1, id: "a\0\uD800" }
  const row = splitEvent(event)
  expect(row.id).toMatch(/^a\uFFFD\uFFFD~\w+$/)
  expect(joinEvent({ seq: 1, ...row })).toEqual(event)
})
