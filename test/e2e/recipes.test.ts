// The manual's recipes, with the real tools that they name.
import { symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { setUpCommands } from "../support/commands.ts"
import { repository } from "../support/machine.js"
import { blocksIn } from "../support/markdown.ts"
import { useMachine } from "../support/use-machine.ts"

it("formats, lints, tests, gives context and guards as the manual says", async () => {
  const [{ code }] = blocksIn("yaml").filter(({ path }) => path === "docs/commands.md")
  const { machine, send, prompt, edit, shell, stop } = await setUpCommands(code)
  const { PostToolUse, Stop } = await machine.install("claude")
  Object.assign(machine.env, { npm_config_offline: "true", npm_config_update_notifier: "false" })
  const devDependencies = { "@biomejs/biome": "*" }
  machine.write("project/package.json", JSON.stringify({ devDependencies, scripts: { test: "node src/a.js" } }))
  machine.write("project/scripts/may-commit.sh", "echo Not today; exit 1")
  for (const name of ["@biomejs/biome", ".bin/biome"]) {
    machine.write(`project/node_modules/${name}.keep`, "")
    symlinkSync(
      name === ".bin/biome" ? "../@biomejs/biome/bin/biome" : join(repository, "node_modules", name),
      join(machine.project, "node_modules", name)
    )
  }
  await machine.run("git", ["init", "-q", "-b", "trunk"])

  expect((await send("SessionStart")).additionalContext).toContain("trunk")
  await prompt()
  machine.write("project/src/a.js", "debugger ;throw   Error( 'Red' )")
  const call = { tool_name: "Write", tool_input: { file_path: join(machine.project, "src/a.js") } }
  expect((await send("PostToolUse", call, {}, PostToolUse)).additionalContext).toContain("noDebugger")
  expect(machine.read("project/src/a.js")).toBe('debugger;\nthrow Error("Red");\n')
  expect((await send("Stop", {}, {}, Stop)).reason).toContain("Error: Red")
  expect(await edit("src/a.js", "console.log(1)\n")).toEqual({})
  expect(await stop()).toEqual({})
  expect((await shell("git commit -m Done")).permissionDecisionReason).toContain("Not today")
})

it("suggests the recipes that fit a repository, as comments that work once they are switched on", async () => {
  const machine = useMachine()
  const manifest = { devDependencies: { prettier: "3", eslint: "9" }, scripts: { test: "vitest" } }
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "true" }] }] }
  const files = {
    "package.json": manifest,
    "pnpm-lock.yaml": {},
    "go.mod": {},
    ".git/HEAD": {},
    ".claude/settings.json": { hooks }
  }
  for (const [name, content] of Object.entries(files)) machine.write(`project/${name}`, JSON.stringify(content))
  await machine.ok("policy", "init", "--project")
  const running = async (...file) =>
    (await machine.json("policy", "check", ...file))[0].rules.flatMap(({ id, effects }) =>
      effects.includes("run") ? id : []
    )
  const text = machine.read("project/.hookline/policy.yaml")
  expect([await running(), text]).toEqual([[], expect.stringContaining("run: pnpm test")])
  machine.write("project/all.yaml", text.replace(/^#( (?= |rules:|hooks_from:)|$)/gm, ""))
  expect(await running("all.yaml")).toEqual(["format", "lint", "format-go", "tests", "tests-go", "branch"])
  expect(machine.read("project/all.yaml")).toMatch(/^hooks_from: claude$/m)
})
