import { createHash } from "node:crypto"
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { makeSandbox, planOn } from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, translator } from "../src/index.ts"

const plan = async (facts) => {
  const [{ file, entries }] = await planOn({ installer, translator }, facts)
  return { path: file.path, handlers: Object.fromEntries(entries.map(({ at, value }) => [at[1], value.hooks[0]])) }
}

it("plans for macOS, with timeouts in seconds and within Codex's caps", async () => {
  const { path, handlers } = await plan({ platform: "darwin", home: "/Users/dev" })
  expect(path).toBe("/Users/dev/.codex/hooks.json")
  expect([handlers.PreToolUse, handlers.SessionEnd, handlers.Interrupt].map(({ timeout }) => timeout)).toEqual([
    15, 3, 3
  ])
})

it("plans one command for every shell of Windows, under CODEX_HOME", async () => {
  const facts = { platform: "win32", home: "C:\\Users\\dev", env: { CODEX_HOME: "D:\\codex" } }
  const { path, handlers } = await plan(facts)
  expect(path).toBe("D:\\codex\\hooks.json")
  expect(handlers.Stop).toEqual({
    type: "command",
    command: 'C:"/node.exe" "C:/hookline.cjs" hook codex --event Stop --managed-by=hookline',
    timeout: 15
  })
})

const theirs = { hooks: [{ type: "command", command: "theirs" }] }
const ours = { hooks: [{ type: "command", command: "x --managed-by=hookline", timeout: 15 }] }
const identity =
  '{"event_name":"pre_tool_use","hooks":[{"async":false,"command":"x --managed-by=hookline","timeout":15,"type":"command"}]}'
const hash = `sha256:${createHash("sha256").update(identity).digest("hex")}`
const approval = (folder, position = "1:0", trusted = hash) =>
  `[hooks.state."${folder}/hooks.json:pre_tool_use:${position}"]\ntrusted_hash = "${trusted}"\n`

/** The messages for a home that is reached through a link, as Codex's may be. */
const findings = async (config, hooks = { hooks: { PreToolUse: [theirs, ours] } }) => {
  const { root, home, project, run } = makeSandbox()
  const folder = join(root, "dotfiles")
  mkdirSync(folder)
  symlinkSync(folder, join(home, ".codex"))
  writeFileSync(join(folder, "hooks.json"), JSON.stringify(hooks))
  writeFileSync(join(folder, "config.toml"), config(folder))
  const found = await run(installer.check({ scope: "user", project }))
  expect(readFileSync(join(folder, "config.toml"), "utf8"), "never approves").toBe(config(folder))
  return found.map(({ message, fix }) => `${message} ${fix}`)
}

it("finds nothing wrong with approved hooks", async () => {
  expect(await findings(approval)).toEqual([])
})

it.each([
  ["no approval", () => "", /until you approve them.*\/hooks/],
  ["an approval of another position", (folder) => approval(folder, "0:0"), /until you approve/],
  ["an approval of another command", (folder) => approval(folder, "1:0", "sha256:0"), /until you approve/],
  ["a hook that is switched off", (folder) => `${approval(folder)}enabled = false`, /switched off.*\/hooks/],
  ["the feature switched off", (folder) => `features.hooks = false\n${approval(folder)}`, /switches hooks off/],
  ["broken settings", () => "[oops", /config.toml is not valid TOML/]
])("reports %s", async (_, config, message) => {
  expect(await findings(config)).toEqual([expect.stringMatching(message)])
})

it("reports what makes Codex ignore the whole file", async () => {
  const hooks = { version: 1, hooks: { PreToolUse: [{ hooks: [{ type: "http" }] }, ours], Stop: 3 } }
  expect(await findings(approval, hooks)).toEqual([
    expect.stringContaining('unknown key "version"'),
    expect.stringContaining('unknown type "http"'),
    expect.stringContaining("hooks.Stop should be a list")
  ])
})
