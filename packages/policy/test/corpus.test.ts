import { readFileSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { parse } from "yaml"
import { under } from "./support.ts"

interface Group {
  name: string
  expected: string
  shell?: "powershell"
  texts: Array<string>
}

const read = (name: string) => readFileSync(new URL(`corpus/${name}.yaml`, import.meta.url), "utf8")
const harmful: Array<Group> = parse(read("harmful"))
const harmless: Array<Group> = parse(read("harmless"))
const decide = await under(read("policy"))

describe.each([...harmful, ...harmless])("$expected: $name", ({ expected, shell, texts }) => {
  it.each(texts)("%j", async (command) => {
    const decision = await decide({ command, ...(shell && { shell }) })
    expect(decision.opaque ? "opaque" : decision.action, decision.reason).toBe(expected)
  })
})

it("has at least 300 different texts, half of them harmless", () => {
  const [bad = 0, good = 0] = [harmful, harmless].map((groups) => new Set(groups.flatMap(({ texts }) => texts)).size)
  expect(bad).toBeGreaterThanOrEqual(150)
  expect(good).toBeGreaterThanOrEqual(bad)
})
