import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { makeSandbox } from "../../testkit/src/harness.ts"
import { writeAdvice } from "../src/index.ts"

it("writes advice once after a last line that ends in a lone CR", async () => {
  const { home, project, run } = makeSandbox()
  const path = join(project, "AGENTS.md")
  writeFileSync(path, "Notes\r")
  const write = async () => {
    await run(writeAdvice(home, path, [{ id: "a", advice: "`a` is not here." }]))
    return readFileSync(path, "utf8")
  }
  const once = await write()
  expect(once).toContain("- `a` is not here.\r\n")
  expect(await write()).toBe(once)
})
