import { relative } from "node:path"
import { planInstall } from "@hookline/core"
import { planOn, sandboxWith } from "@hookline/testkit"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { installer, translator } from "../src/index.ts"

const agent = { installer, translator }
const theirs = { hooks: { pre_run_command: [{ command: "./check.sh" }] } }
const install = async ({ run, root, project }, scope) => {
  const changes = await run(
    planInstall(agent, { scope, project, home: `${root}/hookline`, program: { launcher: "/l" } })
  )
  await run(Effect.all(changes.map(({ apply }) => apply)))
  return changes.map(({ path }) => relative(root, path))
}

it.each([
  [
    { platform: "darwin", home: "/Users/dev" },
    "/Users/dev/.config/devin/config.json",
    "/Users/dev/.codeium/windsurf/hooks.json"
  ],
  [
    { platform: "win32", home: "C:\\dev", env: { APPDATA: "D:\\Roaming" } },
    "D:\\Roaming\\devin\\config.json",
    "C:\\dev\\.codeium\\windsurf\\hooks.json"
  ]
])("finds both agents' files for %j", async (facts, ...paths) => {
  expect((await planOn(agent, facts)).map(({ file }) => file.path)).toEqual(paths)
})

it("keeps a denial's exit code through PowerShell", async () => {
  const [, cascade] = await planOn(agent, { platform: "win32", home: "C:\\dev" })
  expect(cascade.entries.find(({ at }) => at[1] === "pre_run_command").value).toEqual({
    command: 'C:"/node.exe" "C:/hookline.cjs" hook windsurf --event pre_run_command --managed-by=hookline',
    powershell: expect.stringContaining(
      "; & 'C:\\node.exe' 'C:\\hookline.cjs' hook windsurf --event pre_run_command --managed-by=hookline; exit $LASTEXITCODE }"
    ),
    show_output: false
  })
})

it("gives Devin only events that it knows, with no wrapper in a project, and Cascade one response event", async () => {
  const [devin, cascade] = await planOn(agent, { platform: "linux" }, { scope: "project" })
  const events = "SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest Stop PostCompaction"
  expect(devin.entries.map(({ at }) => at.join(".")).join(" ")).toBe(events)
  expect(cascade.entries.map(({ at }) => at[1]).filter((event) => event.includes("response"))).toEqual([
    "post_cascade_response"
  ])
  expect(cascade.entries.map(({ value }) => value.powershell)).toEqual(Array(11).fill("exit 0"))
})

it.each([
  ["neither file", {}, ".windsurf"],
  ["only the old file", { "project/.windsurf/hooks.json": theirs }, ".windsurf"],
  [
    "a new file without hooks",
    { "project/.windsurf/hooks.json": theirs, "project/.devin/hooks.json": { hooks: { pre_read_code: [] } } },
    ".windsurf"
  ],
  ["hooks in both", { "project/.windsurf/hooks.json": theirs, "project/.devin/hooks.json": theirs }, ".devin"]
])("edits the workspace file in effect, given %s", async (_, files, folder) => {
  expect(await install(sandboxWith(files), "project")).toEqual([
    "project/.devin/hooks.v1.json",
    `project/${folder}/hooks.json`
  ])
})

it("says when a newer workspace file has switched its hooks off, until it is installed there too", async () => {
  const ours = '{ "hooks": { "pre_read_code": [{ "command": "x --managed-by=hookline" }] } }'
  const sandbox = sandboxWith({ "project/.windsurf/hooks.json": ours, "project/.devin/hooks.json": theirs })
  const check = () => sandbox.run(installer.check({ scope: "project", project: sandbox.project }))
  expect(await check()).toContainEqual(
    expect.objectContaining({ level: "problem", message: expect.stringContaining(".devin/hooks.json") })
  )
  await install(sandbox, "project")
  expect(await check()).toEqual([])
})

it("names an event for which Devin may ignore the file", async () => {
  const sandbox = sandboxWith({
    "home/.config/devin/config.json": { theme_mode: "dark", hooks: { SubagentStop: [], PreCompact: [] } }
  })
  await install(sandbox, "user")
  expect(await sandbox.run(installer.check({ scope: "user", project: sandbox.project }))).toMatchObject([
    { message: expect.stringContaining('"SubagentStop"') }
  ])
})
