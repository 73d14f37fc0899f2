import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import * as Schema from "effect/Schema"
import { expect, it } from "vitest"
import { Field } from "../src/adapter.ts"
import { canonicalJson } from "../src/hash.ts"

const key = FastCheck.constantFrom("a", "b", "c", "d", "10", "9", "__proto__", "toJSON", "é")
const { json } = FastCheck.letrec((tie) => ({
  json: FastCheck.oneof(
    { maxDepth: 4 },
    FastCheck.constantFrom(null, "", "text", "7", 0, 1.5, true),
    FastCheck.array(tie("json"), { maxLength: 3 }),
    tie("record"),
    tie("record")
  ),
  record: FastCheck.array(FastCheck.tuple(key, tie("json")), { maxLength: 6 }).map(Object.fromEntries)
}))
const holds = (check) => FastCheck.assert(FastCheck.property(json, check), { seed: 1, numRuns: 2000 })

const Inner = Schema.Struct({ a: Field.text, b: Field.number, c: Field.flag, d: Field.unknown })

it.each([
  Schema.Struct({ a: Field.maybe(Inner), b: Field.list(Inner), c: Field.record(Inner), d: Field.list(Schema.String) }),
  Schema.Struct({ d: Field.maybe(Schema.Union(Schema.String, Schema.Array(Inner))), a: Inner }),
  Schema.Struct({
    a: Field.maybe(Schema.NumberFromString),
    b: Field.maybe(Schema.Literal("text")),
    c: Field.struct({})
  }),
  Schema.Struct({ a: Schema.Unknown, b: Schema.optional(Schema.String) })
])("decodes any JSON as Effect does, and fails with its words (%#)", (schema) => {
  const outcome = (decode, value) =>
    Either.match(Either.try({ try: () => decode(value), catch: String }), { onLeft: String, onRight: JSON.stringify })
  const [ours, theirs] = [Field.decoder(schema), Schema.decodeUnknownSync(schema)]
  holds((value) => outcome(ours, value) === outcome(theirs, value))
})

it("writes the JSON from which stored ids were made", () => {
  const sortKeys = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value
  holds((value) => canonicalJson(value) === JSON.stringify(value, sortKeys))
  expect(canonicalJson([undefined, { b: undefined, a: new Date(0) }])).toBe('[null,{"a":"1970-01-01T00:00:00.000Z"}]')
})
