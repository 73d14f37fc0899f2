import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { expect, it } from "vitest"
import { readPolicy } from "../src/format/read.ts"

const problemsIn = async (text) => Either.getOrThrow(Either.flip(await Effect.runPromise(readPolicy(text))))

it("names YAML that is nested too deeply", async () => {
  const problems = await problemsIn(`version: 1\nrules: { ${"a: ".repeat(30_000)}b }\n`)
  expect(problems).toMatchObject([{ message: "This is nested too deeply to be read." }])
})

it("refuses a command pattern of thousands of pipes", async () => {
  const problems = await problemsIn(
    `version: 1\nrules:\n  - { id: a, action: deny, match: { command: ${"a | ".repeat(2000)}a } }`
  )
  expect(problems).toMatchObject([{ line: 3, message: "The pattern has more than 4096 characters." }])
})

it("gives the first hundred of many problems", async () => {
  expect(await problemsIn(`version: 1\nrules:\n${"  - 0\n".repeat(300)}`)).toHaveLength(100)
})
