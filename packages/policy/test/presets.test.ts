import { readFileSync } from "node:fs"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { presetNames, presetPath, testExamples } from "../src/index.ts"
import { presetRuleIds } from "../src/presets.ts"
import { layersOf } from "./support.ts"

describe.each(presetNames)("%s", (name) => {
  it("is an ordinary policy file whose examples hold", async () => {
    const results = await Effect.runPromise(testExamples(await layersOf(readFileSync(presetPath(name), "utf8"))))
    expect(results.length).toBeGreaterThan(10)
    expect(results.filter(({ failure }) => failure)).toEqual([])
  })

  it("gives every rule a reason and examples of both kinds", async () => {
    const [layer] = await layersOf(`use: ${name}`)
    const lacking = layer?.rules.filter(({ reason, examples }) => !reason || !examples?.match || !examples.no_match)
    expect(lacking).toEqual([])
  })
})

it("knows the id of every preset rule", async () => {
  const [layer] = await layersOf(`use: [${presetNames}]`)
  expect(presetRuleIds()).toEqual(layer?.rules.map(({ id }) => id))
})
