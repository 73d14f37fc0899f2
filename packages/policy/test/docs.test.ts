import { readFileSync } from "node:fs"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { testExamples } from "../src/index.ts"
import { layersOf } from "./support.ts"

const manual = readFileSync(new URL("../../../docs/policy.md", import.meta.url), "utf8")

it("shows only policies that are valid and whose examples hold", async () => {
  const policies = manual.match(/(?<=```yaml\n).*?(?=```)/gs) ?? []
  const results = await Effect.runPromise(testExamples((await Promise.all(policies.map(layersOf))).flat()))
  expect(results.map(({ rule }) => rule)).toEqual(expect.arrayContaining(["no-drop", "python3"]))
  expect(results.filter(({ failure }) => failure)).toEqual([])
})
