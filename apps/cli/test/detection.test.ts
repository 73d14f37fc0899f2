import { chmodSync } from "node:fs"
import { join } from "node:path"
import { loadPlugin } from "@hookline/core/adapter"
import { agentsOf, bundledAgents } from "@hookline/standard"
import { makeSandbox, sandboxWith } from "@hookline/testkit"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"

const agents = agentsOf(await makeSandbox().run(Effect.forEach(bundledAgents, loadPlugin)))

/** The agents that are found on a machine with these files. Those in `bin` are programs on its `PATH`. */
const foundWith = async (paths: ReadonlyArray<string>, more = {}) => {
  const { root, home } = sandboxWith({ ...Object.fromEntries(paths.map((path) => [path, ""])), ...more })
  for (const path of paths) chmodSync(join(root, path), 0o755)
  const { run } = makeSandbox({ home, platform: "linux", env: { PATH: join(root, "bin") } })
  return run(Effect.filter(agents, ({ installer }) => installer.detect))
}

// This machine may have applications of its own.
const anyway = await foundWith([])
const idsWith = async (...given: Parameters<typeof foundWith>) =>
  (await foundWith(...given)).flatMap((agent) => (anyway.includes(agent) ? [] : agent.id))

it("takes no agent's settings or history for an installation", async () => {
  const { home, project, run } = makeSandbox({ platform: "linux" })
  const settings = await run(Effect.forEach(agents, ({ installer }) => installer.files({ scope: "user", project })))
  const paths = settings.flat().map(({ path }) => path.replace(home, "home"))
  expect(paths.length).toBeGreaterThanOrEqual(agents.length)
  expect(await idsWith([...paths, "home/.config/Code/User/globalStorage/github.copilot-chat/x"])).toEqual([])
})

it.each([
  ["antigravity", ["bin/agy", "home/.gemini/settings.json"]],
  ["gemini", ["bin/gemini", "home/.gemini/config/hooks.json"]],
  ["kilo", ["bin/kilo", "home/.config/opencode/opencode.json"]],
  ["opencode", ["home/.opencode/bin/opencode", "home/.config/kilo/kilo.json"]],
  ["claude", ["home/.local/bin/claude"]],
  ["claude", ["home/.vscode-server/extensions/anthropic.claude-code-2.1.358-linux-x64/package.json"]],
  ["cursor", ["home/Applications/Cursor-3.1.0-x86_64.AppImage"]],
  ["windsurf", ["home/.windsurf-server/bin/1234/node"]],
  ["kiro", ["home/.local/share/applications/kiro.desktop"]],
  ["pi", ["bin/pi", "home/.pi/agent/settings.json"]]
])("finds %s alone by %j", async (id, paths) =>
  expect((await foundWith(paths)).map((agent) => agent.id).sort()).toEqual(
    [...new Set([id, ...anyway.map((agent) => agent.id)])].sort()
  )
)

it("does not count an extension that was removed, or another program called pi", async () => {
  const name = "kilocode.kilo-code-7.7.7"
  const obsolete = { "home/.vscode/extensions/.obsolete": { [name]: true } }
  expect(await idsWith([`home/.vscode/extensions/${name}/package.json`, "bin/pi"], obsolete)).toEqual([])
})

it("finds an application on macOS that puts no program on the PATH", async () => {
  const { run } = sandboxWith({ "home/Applications/Antigravity.app/Contents/Info.plist": "" }, { platform: "darwin" })
  expect(await run(agents.find(({ id }) => id === "antigravity").installer.detect)).toBe(true)
})
