import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { planOn, sandboxWith } from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, translator } from "../src/index.ts"

const planned = async (facts, request = {}) => {
  const [{ file, content }] = await planOn({ installer, translator }, facts, request)
  return { path: file.path, ...JSON.parse(content) }
}

it.each([
  [{ platform: "darwin", home: "/Users/dev" }, "/Users/dev/.copilot/hooks/hookline.json"],
  [{ platform: "win32", home: "C:\\Users\\dev" }, "C:\\Users\\dev\\.copilot\\hooks\\hookline.json"],
  [{ env: { COPILOT_HOME: "/elsewhere" } }, "/elsewhere/hooks/hookline.json"]
])("writes plain JSON of version 1 for %j", async (facts, path) => {
  expect(await planned(facts)).toMatchObject({ path, version: 1 })
})

it("registers one dialect, and names each event in its command", async () => {
  const { hooks } = await planned({ platform: "linux" })
  expect(Object.keys(hooks)).toHaveLength(13)
  for (const [event, entries] of Object.entries(hooks)) {
    expect(event).toMatch(/^[a-z]/)
    expect(entries).toEqual([
      { type: "command", bash: expect.stringContaining(` copilot ${event} user `), timeoutSec: 15 }
    ])
  }
})

it("cannot block a tool by failing on Windows", async () => {
  const { hooks } = await planned({ platform: "win32", home: "C:\\Users\\dev" })
  const powershell =
    "if ((Test-Path -LiteralPath 'C:\\node.exe') -and (Test-Path -LiteralPath 'C:\\hookline.cjs')) " +
    "{ Rename-Item Env:NODE_OPTIONS HOOKLINE_KEPT_NODE_OPTIONS -ErrorAction Ignore; " +
    "& 'C:\\node.exe' 'C:\\hookline.cjs' hook copilot --event preToolUse --managed-by=hookline; exit 0 }"
  expect(hooks.preToolUse).toEqual([{ type: "command", powershell, timeoutSec: 15 }])
})

it("gives the cloud agent a bash command, and a teammate on Windows one that does nothing", async () => {
  expect(await planned({ platform: "linux" }, { scope: "project" })).toMatchObject({
    path: "/project/.github/hooks/hookline.json",
    hooks: { preToolUse: [{ bash: expect.stringContaining("$HOME"), powershell: "exit 0" }] }
  })
})

it.each([
  "home/.copilot/settings.json",
  "project/.github/copilot/settings.local.json",
  "project/.claude/settings.json"
])("says when %s switches the user's hooks off", async (at) => {
  const { run, root, project } = sandboxWith({ [at]: { disableAllHooks: true } })
  expect(await run(installer.check({ scope: "user", project }))).toMatchObject([
    { level: "problem", message: expect.stringContaining(join(root, at)) }
  ])
})

it.each([
  ["project", 0],
  [".", 0],
  ["proj", 1],
  ["project/inner", 1]
])("with %s trusted, finds %i problems for the project's hooks", async (trusted, count) => {
  const { run, root, home, project } = sandboxWith({ "home/.copilot/config.json": {} })
  writeFileSync(
    join(home, ".copilot/config.json"),
    `// managed\n${JSON.stringify({ trustedFolders: [join(root, trusted)] })}`
  )
  expect(await run(installer.check({ scope: "project", project }))).toHaveLength(count)
  expect(await run(installer.check({ scope: "user", project }))).toEqual([])
})

it("finds Copilot in VS Code alone", async () => {
  const editor = { "home/.config/Code/User/globalStorage/github.copilot-chat/state": "", "home/.local/bin/code": "" }
  expect(await sandboxWith({}).run(installer.detect)).toBe(false)
  expect(await sandboxWith(editor, { platform: "linux" }).run(installer.detect)).toBe(true)
})
