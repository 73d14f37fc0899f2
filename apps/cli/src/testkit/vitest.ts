// The bundled testkit gets this for `vitest`, so that a plugin's tests need nothing installed: vitest's matchers, on Node's runner.
import { test } from "node:test"
import { JestAsymmetricMatchers, JestChaiExpect, JestExtend } from "@vitest/expect"
import * as chai from "chai"

for (const matchers of [JestExtend, JestChaiExpect, JestAsymmetricMatchers]) chai.use(matchers)
// Node's runner shows the message alone, so it must hold the whole of both values.
chai.config.truncateThreshold = 0

export { describe } from "node:test"

export const expect: Chai.ExpectStatic = chai.expect

const titleOf = (title: string, row: unknown): string =>
  Array.isArray(row) ? title.replace("%s", row[0]) : title.replace(/\$(\w+)/g, (_, key) => Object(row)[key])

const each = (rows: ReadonlyArray<unknown>) => (title: string, body: (...row: ReadonlyArray<unknown>) => unknown) => {
  for (const row of rows) it(titleOf(title, row), () => (Array.isArray(row) ? body(...row) : body(row)))
}

const one = (title: string, body: () => unknown): void => void test(title, async () => void (await body()))

export const it: typeof one & { readonly each: typeof each } = Object.assign(one, { each })
