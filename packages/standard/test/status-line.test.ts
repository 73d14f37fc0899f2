import { spawnSync } from "node:child_process"
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { Registry } from "@hookline/core"
import { Effect } from "effect"
import { describe, expect, it } from "vitest"
import { agentsOf, Hookline, installHooks, installStatusLines, Reporter, uninstallHooks } from "../src/index.ts"

const setUp = (id: string, text?: string) => {
  const home = mkdtempSync(join(tmpdir(), "user's "))
  const path = join(home, `.${id}`, "settings.json")
  for (const [file, content] of [
    [join(home, "build/lib/hookline.cjs"), ""],
    [path, text]
  ]) {
    if (content === undefined) continue
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content)
  }
  const reporter = Object.fromEntries(["step", "finding", "text", "advice"].map((name) => [name, () => Effect.void]))
  const bundle = { folder: join(home, "build"), build: "0123456789ab" }
  const site = { home: join(home, ".hookline"), project: home, scope: "user", dryRun: false, bundle }
  const on = (use, more = {}) =>
    Effect.flatMap(Registry, ({ plugins }) =>
      use(agentsOf(plugins.filter((plugin) => plugin.id === id)), { ...site, ...more })
    ).pipe(
      Effect.provideService(Reporter, reporter),
      Effect.provide(Hookline.layer({ host: { home, env: {} } })),
      Effect.runPromise
    )
  return { on, path, site, read: () => (existsSync(dirname(path)) ? readFileSync(path, "utf8") : undefined) }
}

const own = String.raw`{"statusLine": {"type": "command", "command": "sed 's\/x\/caf\u00e9\/'; echo \"it's $((1+1))\"", "padding": 2}}`

describe.each(["claude", "copilot"])("%s", (id) => {
  it.each([undefined, "", "{}", "{\n}\n", '\uFEFF{\r\n\t"a": 1\r\n}\r\n', own])(
    "gets the same bytes back: %j",
    async (text) => {
      for (const steps of [
        [installStatusLines],
        [installHooks, installStatusLines],
        [installStatusLines, installHooks]
      ]) {
        const { on, read } = setUp(id, text)
        for (const step of [...steps, installStatusLines]) await on(step)
        expect(read().match(/hookline-statusline/g)).toHaveLength(1)
        await on(uninstallHooks)
        expect(read()).toBe(text)
      }
    }
  )
})

it("runs the user's own line and gives it back, even after the home is deleted", async () => {
  const { on, read, site } = setUp("copilot", own)
  await on(installStatusLines)
  rmSync(site.home, { recursive: true })
  const { command, padding } = JSON.parse(read()).statusLine
  expect(spawnSync("/bin/sh", ["-c", command], { input: "x", encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "café\nit's 2\n"
  })
  await on(uninstallHooks)
  expect([padding, JSON.parse(read())]).toEqual([2, JSON.parse(own)])
})

it("leaves a line that the user has set since, and refuses one that it could not keep", async () => {
  const { on, read, path } = setUp("claude", "{}")
  await on(installStatusLines)
  writeFileSync(path, own)
  await on(uninstallHooks)
  expect(read()).toBe(own)
  writeFileSync(path, '{"statusLine": "mine"}')
  await expect(on(installStatusLines)).rejects.toThrow('"statusLine" has no command')
})
