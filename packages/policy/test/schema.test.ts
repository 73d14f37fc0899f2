import { expect, it } from "vitest"
import { policyJsonSchema } from "../src/format/schema.ts"

// After a change to the format, run this test with --update to write the file again.
it("publishes the JSON Schema of the format that it reads", async () => {
  await expect(policyJsonSchema()).toMatchFileSnapshot("../assets/policy.schema.json")
})

it("lets an editor accept one value where a list may stand, and flag an unknown key", () => {
  const { properties, additionalProperties } = JSON.parse(policyJsonSchema())
  expect(properties.disable.anyOf).toEqual([{ type: "string" }, { type: "array", items: { type: "string" } }])
  expect(additionalProperties).toBe(false)
})
