import * as JSONSchema from "effect/JSONSchema"
import * as Schema from "effect/Schema"
import { expect, it } from "vitest"
import { Event } from "../src/index.ts"
import { requested, shell } from "./events.ts"

it("publishes the event's JSON Schema, open to new fields", () => {
  const schema = JSONSchema.make(Event)
  const text = JSON.stringify(
    schema,
    (key, value) => (key === "additionalProperties" || key === "$id" ? undefined : value),
    2
  )
  return expect(`${text}\n`).toMatchFileSnapshot("../assets/event.schema.json")
})

it("accepts and keeps new fields and new values", () => {
  const event = {
    ...requested(shell("ls", { kind: "novel", extra: 1 })),
    type: "novel.thing",
    via: "pigeon",
    extra: [2]
  }
  expect(Schema.decodeUnknownSync(Event)(event)).toEqual(event)
})
