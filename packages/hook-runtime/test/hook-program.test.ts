import { symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { Host } from "@hookline/core"
import * as Effect from "effect/Effect"
import { expect, it, onTestFinished, vi } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { hookProgram } from "../src/index.ts"

it("names on Windows the link to Node that a version manager keeps, but not the one that fnm makes for a shell", async () => {
  const home = scratchHome()
  const real = home.write("v20/node.exe", "")
  const nodeThrough = async (link) => {
    symlinkSync(dirname(real), join(home.user, link), "junction")
    vi.spyOn(process, "execPath", "get").mockReturnValue(join(home.user, link, "node.exe"))
    return (await home.run(Effect.provide(hookProgram, Host.layer({ platform: "win32" })))).node
  }
  onTestFinished(() => void vi.restoreAllMocks())
  expect(await nodeThrough("current")).toBe(join(home.user, "current", "node.exe"))
  expect(await nodeThrough("fnm_multishells")).toBe(real)
})
