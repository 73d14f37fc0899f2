import { planInstall } from "@hookline/core"
import { makeSandbox } from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, translator } from "../src/index.ts"

const plan = (facts, site) =>
  makeSandbox(facts).run(
    planInstall(
      { translator, installer },
      { scope: "user", project: "/p", home: "/h", program: { launcher: "/h/launcher.sh" }, ...site }
    )
  )

it.each([
  [{ platform: "darwin", home: "/Users/dev" }, "/Users/dev/.claude/settings.json"],
  [{ platform: "win32", home: "C:\\Users\\dev" }, "C:\\Users\\dev\\.claude\\settings.json"],
  [{ env: { CLAUDE_CONFIG_DIR: "/elsewhere" } }, "/elsewhere/settings.json"]
])("finds the settings for %j", async (facts, path) => {
  expect(await plan(facts)).toMatchObject([{ path }])
})

it("observes all 35 events but the worktree pair, with plain, awaited commands", async () => {
  const [{ after }] = await plan({})
  const { hooks } = JSON.parse(Buffer.from(after).toString())
  expect(Object.keys(hooks)).toHaveLength(33)
  expect(Object.keys(hooks).join()).not.toContain("Worktree")
  expect(Object.keys(hooks.SessionEnd[0].hooks[0])).toEqual(["type", "command", "timeout"])
})

it("refuses a project file on Windows, and says why", async () => {
  await expect(plan({ platform: "win32" }, { scope: "project" })).rejects.toThrow(/Windows.*absolute path/)
})
