import { execFileSync } from "node:child_process"
import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { hookCommand } from "@hookline/core/install"
import { makeSandbox, planOn, sandboxWith } from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, translator } from "../src/index.ts"

const plan = async (facts, request = {}) => {
  const [{ file, entries }] = await planOn({ installer, translator }, facts, request)
  return { path: file.path, groups: Object.fromEntries(entries.map(({ at, value }) => [at[1], value])) }
}

it("plans for macOS, in milliseconds, without the events that fire on every model call", async () => {
  const { path, groups } = await plan({ platform: "darwin", home: "/Users/dev" })
  expect(path).toBe("/Users/dev/.gemini/settings.json")
  expect(groups.BeforeTool.hooks).toMatchObject([{ name: "hookline", timeout: 15_000 }])
  expect(Object.keys(groups).filter((event) => /Model|Selection/.test(event))).toEqual([])
  expect(groups.PreCompress.matcher).toBe("manual")
})

it("plans a PowerShell command that cannot block for Windows, under GEMINI_CLI_HOME", async () => {
  const facts = { platform: "win32", home: "C:\\Users\\dev", env: { GEMINI_CLI_HOME: "D:\\dev" } }
  const { path, groups } = await plan(facts)
  expect(path).toBe("D:\\dev\\.gemini\\settings.json")
  expect(groups.BeforeTool.hooks[0].command).toBe(
    "if ((Test-Path -LiteralPath 'C:\\node.exe') -and (Test-Path -LiteralPath 'C:\\hookline.cjs')) " +
      "{ Rename-Item Env:NODE_OPTIONS HOOKLINE_KEPT_NODE_OPTIONS -ErrorAction Ignore; " +
      "& 'C:\\node.exe' 'C:\\hookline.cjs' hook gemini --event BeforeTool --managed-by=hookline; exit 0 }"
  )
})

it.each(["user", "project"])("leaves Gemini CLI no variable to expand in a %s command", async (scope) => {
  const folder = join(makeSandbox().root, "it's $HOME")
  mkdirSync(folder)
  writeFileSync(join(folder, "launcher.sh"), 'echo "$2"')
  const hook = hookCommand(
    { launcher: join(folder, "launcher.sh") },
    { agent: "gemini", neutral: "{}", event: "BeforeTool", scope }
  )
  const { command } = (await plan({}, { scope, command: () => hook })).groups.BeforeTool.hooks[0]
  expect(command).not.toMatch(/\$[A-Z{]/)
  expect(execFileSync("/bin/sh", ["-c", command], { env: { HOOKLINE_HOME: folder } }).toString()).toBe(
    "BeforeTool\n{}\n"
  )
})

const findings = async ({ user = {}, local = {}, trust = (root) => ({ [root]: "TRUST_FOLDER" }), scope = "user" }) => {
  const files = { "home/.gemini/settings.json": user, "project/.gemini/settings.json": local }
  const { root, home, project, run } = sandboxWith(files, { env: { GEMINI_CLI_SYSTEM_SETTINGS_PATH: "/no/such.json" } })
  writeFileSync(join(home, ".gemini/trustedFolders.json"), JSON.stringify(trust(root)))
  return (await run(installer.check({ scope, project }))).map(({ level, message }) => `${level}: ${message}`)
}

const off = { hooksConfig: { enabled: false } }

it.each([
  ["a trusted folder", {}],
  ["a trusted parent", { trust: (root) => ({ [join(root, "home")]: "TRUST_PARENT" }) }],
  ["folder trust switched off", { trust: () => ({}), user: { security: { folderTrust: { enabled: false } } } }],
  ["a project that switches hooks back on", { user: off, local: { hooksConfig: { enabled: true } } }]
])("finds nothing wrong with %s", async (_, machine) => {
  expect(await findings(machine)).toEqual([])
})

it.each([
  [{ user: off }, /^problem: .*home.*switches hooks off/],
  [{ local: off }, /^problem: .*project.*switches hooks off/],
  [{ user: { hooksConfig: { disabled: ["hookline"] } } }, /^problem: .*disables/],
  [{ trust: (root) => ({ [join(root, "proj")]: "TRUST_FOLDER" }) }, /^note: .*does not trust/],
  [
    { trust: (root) => ({ [root]: "TRUST_FOLDER", [join(root, "project")]: "DO_NOT_TRUST" }), scope: "project" },
    /^problem: .*does not trust/
  ]
])("reports %j as %s", async (machine, message) => {
  expect(await findings(machine)).toEqual([expect.stringMatching(message)])
})
