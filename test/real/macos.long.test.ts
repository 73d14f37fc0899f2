// The end-to-end tests that meet the launcher, once more with the shell and the programs of macOS.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { expect, it } from "vitest"
import { repository } from "../support/machine.js"
import { dockPath, useSystem } from "./like-macos.ts"

it.each(["hook-faults", "deciding", "commands", "hooks-from", "live"])(
  "passes %s.test.ts",
  async (name) => {
    const { node, entering, refused } = useSystem()
    const vitest = [join(repository, "node_modules/vitest/vitest.mjs"), "run", "--project=unit"]
    const child = spawn("/usr/bin/unshare", entering(node, ...vitest, `test/e2e/${name}.test.ts`), {
      cwd: repository,
      env: { HOME: process.env.HOME, PATH: dockPath, NO_COLOR: "1" }
    })
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")])
    expect(status, stdout + stderr).toBe(0)
    expect(refused()).toEqual([])
  },
  900_000
)
