// Each agent's installed command, in each shell that the agent may give it to on Windows. cmd is Wine's, and bash is the
// one of Git for Windows. Windows PowerShell does not run under Wine, so PowerShell for Linux reads the text: its drive C
// has a stand-in for node.exe, which passes its arguments and streams to the real one.
import { chmodSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { makeMachine } from "../support/machine.js"
import { powershell } from "./programs.js"
import { makeWindows } from "./wine.js"

const anyShell = ["cmd", "bash", "powershell"]
/** Where an agent's shell is not documented, it gets all three. Agents that load a module start no shell. */
const agents = {
  claude: { file: ".claude/settings.json", shells: ["bash", "powershell"] },
  cursor: { file: ".cursor/hooks.json", shells: ["piped"] },
  copilot: { file: ".copilot/hooks/hookline.json", shells: ["powershell"] },
  windsurf: { file: "AppData/Roaming/devin/config.json", shells: anyShell },
  kiro: { file: ".kiro/hooks/hookline.json", shells: anyShell, status: 2 },
  codex: { file: ".codex/hooks.json", shells: anyShell },
  gemini: { file: ".gemini/settings.json", shells: ["powershell"] },
  qwen: { file: ".qwen/settings.json", shells: ["powershell"] },
  droid: { file: ".factory/hooks.json", shells: anyShell },
  grok: { file: ".grok/hooks/hookline.json", shells: anyShell },
  kimi: { file: ".kimi-code/config.toml", shells: anyShell }
}
const policy = "rules: [{ id: no-publish, match: { command: npm publish }, action: deny }]"

const linux = makeMachine()
let machine: Awaited<ReturnType<typeof makeWindows>>

const standIn = (address, options) => `#!${process.execPath}
const input = require("node:fs").readFileSync(0, "utf8")
const body = JSON.stringify({ ...${JSON.stringify(options)}, args: process.argv.slice(2), input })
fetch("${address}", { method: "POST", body }).then(async (response) => {
  const { stdout, stderr, status } = await response.json()
  process.stdout.write(stdout)
  process.stderr.write(stderr)
  process.exitCode = status
})`

const inPowerShell = (text, input) => {
  const mount = `$null = New-PSDrive C FileSystem '${join(linux.root, "c")}'`
  return linux.run(powershell, ["-NoProfile", "-NonInteractive", "-Command", `${mount}; ${text}`], { input })
}
const shells = {
  cmd: (text, input) => machine.cmd(text, { input }),
  // bash cannot fork under Wine, so it becomes the program.
  bash: (text, input) => machine.run(machine.bash, ["-c", `exec ${text}`], { input }),
  powershell: inPowerShell,
  // Cursor adds the pipe and the call operator.
  piped: (text, input) => inPowerShell(`'${input.replaceAll("'", "''")}' | & ${text}`, "")
}

const commandIn = (file, event, key = "\\w+") =>
  JSON.parse(new RegExp(`${key}"? ?[:=] (".* --event ${event} .*")`).exec(machine.read(file))[1])

/** An agent's command for a shell call, and its payload. */
const hookOf = async (id, command) => {
  const { translator } = await import(`../../packages/source-${id}/src/index.ts`)
  const { event, payload } = translator.example({ kind: "shell", command, cwd: machine.project })
  return { text: commandIn(agents[id].file, event), input: JSON.stringify(payload) }
}

beforeAll(async () => {
  machine = await makeWindows()
  const { address, node, project, env } = machine
  linux.write("c/Program Files/nodejs/node.exe", standIn(address, { program: node, cwd: project, env }))
  chmodSync(join(linux.root, "c/Program Files/nodejs/node.exe"), 0o755)
  symlinkSync(machine.local("C:\\Users"), join(linux.root, "c/Users"))
  symlinkSync("c", join(linux.root, "C:"))
  machine.write(".hookline/policy.yaml", policy)
  await machine.ok("init", ...[...Object.keys(agents), "opencode"].flatMap((id) => ["--source", id]))
})
afterAll(() => Promise.all([machine?.dispose(), linux.dispose()]))

const cases = Object.entries(agents).flatMap(([id, { shells }]) => shells.map((shell) => [id, shell]))

it.each(cases)("denies a call of %s in %s", async (id, shell) => {
  const { text, input } = await hookOf(id, "npm publish")
  const { status, stdout, stderr } = await shells[shell](text, input)
  expect([status, agents[id].status ? stderr : stdout]).toEqual([
    agents[id].status ?? 0,
    expect.stringContaining("no-publish")
  ])
})

it("keeps the agent's NODE_OPTIONS from Node, in a command that is PowerShell's alone", async () => {
  const { text, input } = await hookOf("gemini", "npm publish")
  // The stand-in is a Node too.
  const { stdout } = await inPowerShell(`$env:NODE_OPTIONS = '--require ./missing.cjs'; ${text}`, input)
  expect(stdout).toContain("no-publish")
})

it("denies a call of Windsurf's Cascade with exit 2 in PowerShell", async () => {
  const text = commandIn(".codeium/windsurf/hooks.json", "pre_run_command", "powershell")
  const input = { agent_action_name: "pre_run_command", trajectory_id: "t", tool_info: { command_line: "npm publish" } }
  expect(await inPowerShell(text, input)).toMatchObject({ status: 2, stderr: expect.stringContaining("no-publish") })
})

it("lets a call pass where the exit code is the answer, which PowerShell keeps only through the command's ending", async () => {
  const harmless = await hookOf("kiro", "npm test")
  for (const shell of anyShell) expect(await shells[shell](harmless.text, harmless.input)).toMatchObject({ status: 0 })
  const { text, input } = await hookOf("kiro", "npm publish")
  expect(await inPowerShell(text.replace(/ ; exit .*/, ""), input)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no-publish")
  })
  // A bash that can fork reaches the ending too. To it, C: is a folder.
  expect(await linux.run("bash", ["-c", text], { input, cwd: linux.root })).toMatchObject({ status: 2 })
})

it("denies a call through a module, which starts no shell", async () => {
  const call = `
    const { default: plugin } = await import(process.argv[1])
    process.env.NODE_OPTIONS = "--require ./missing.cjs"
    const hooks = await plugin.server({ directory: process.cwd() })
    await hooks["tool.execute.before"]({ tool: "bash", sessionID: "s", callID: "1" }, { args: { command: "npm publish" } })`
  machine.write("module.mjs", machine.read(".config/opencode/plugins/hookline.js"))
  const args = ["--input-type=module", "-e", call, `file:///${machine.home}/module.mjs`]
  expect(await machine.run(machine.node, args)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no-publish")
  })
})

it("starts from a home whose name has signs that shells read, and refuses one that no spelling serves", async () => {
  const env = { HOOKLINE_HOME: "C:\\Users\\O'Neil & $on (2)\\hookline" }
  machine.write(`${env.HOOKLINE_HOME}\\policy.yaml`, policy.replace("no-publish", "moved"))
  expect(await machine.hookline(["init", "--source", "codex"], { env })).toMatchObject({ status: 0 })
  const { text, input } = await hookOf("codex", "npm publish")
  for (const shell of anyShell) expect((await shells[shell](text, input)).stdout, shell).toContain("rule: moved")

  const refused = await machine.hookline(["init", "--source", "codex"], { env: { HOOKLINE_HOME: "C:\\a`b" } })
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("a shell would misread `") })
  expect((await hookOf("codex", "npm publish")).text).toBe(text)
})
