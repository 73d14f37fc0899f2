import { existsSync, readdirSync, rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { claudeCall, neutral } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"

const claudeSettings = "home/.claude/settings.json"
const mine = '{\n\t"model": "opus"\n}\n'

describe("init and uninstall", () => {
  it("find the agents, say what changed, and undo all of it, in projects too", async () => {
    const machine = useMachine()
    machine.write(claudeSettings, mine)
    machine.write("home/.gemini/left-over", "")
    machine.pretendInstalled("claude", "cursor")
    const { stdout, stderr } = await machine.hookline(["init"])
    expect(stderr).toMatch(/Not found, and left alone: .*gemini/)
    expect(stdout).toMatch(/changed ~\/.claude\/settings.json \(backup: [\s\S]*created ~\/.cursor\/hooks.json/)
    expect(await machine.ok("init")).toMatch(/Claude Code: already installed/)
    await machine.ok("init", "--source", "cursor", "--project")
    expect(
      (await machine.json("sources"))
        .filter(({ installed }) => installed)
        .map(({ id }) => id)
        .sort()
    ).toEqual(["claude", "cursor"])

    expect((await machine.hookline(["uninstall", "--purge"], { cwd: machine.root })).status).toBe(0)
    expect(machine.read(claudeSettings)).toBe(mine)
    machine.remove("home/.npm-global")
    expect(readdirSync(machine.home, { recursive: true }).sort()).toEqual([
      ".claude",
      ".claude/settings.json",
      ".gemini",
      ".gemini/left-over"
    ])
    expect(readdirSync(machine.project)).toEqual([])
  })

  it("print a diff and change nothing in a dry run", async () => {
    const machine = useMachine()
    machine.write(claudeSettings, mine)
    machine.pretendInstalled("claude")
    expect(await machine.ok("init", "--dry-run")).toMatch(/^--- .*settings.json\n\+\+\+ [\s\S]*^\+\t"hooks": \{/m)
    expect([machine.read(claudeSettings), readdirSync(machine.home)]).toEqual([mine, [".claude", ".npm-global"]])
  })

  it("name a settings file that cannot be parsed, leave it, and go on with the others", async () => {
    const machine = useMachine()
    machine.write(claudeSettings, '{ "model": ')
    const result = await machine.hookline(["init", "--source", "claude", "--source", "cursor"])
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/settings.json.*line 1/) })
    expect([machine.read(claudeSettings), machine.has("home/.cursor/hooks.json")]).toEqual(['{ "model": ', true])
  })

  it("write a project file that works for its author and does nothing for a teammate", async () => {
    const [author, teammate] = [useMachine(), useMachine()]
    const { PreToolUse } = await author.install("claude", "--project")
    expect(author.read("project/.claude/settings.json")).not.toContain(author.root)
    for (const machine of [author, teammate]) expect(await machine.fire(PreToolUse, claudeCall("ls"))).toEqual(neutral)
    expect(await author.json("list")).toHaveLength(1)
    expect(readdirSync(teammate.home)).toEqual([])
  })

  it("work from a home with quotes and spaces, and purge only their own files from it", async () => {
    const machine = useMachine()
    const home = join(machine.root, `it's "my" $HOME`)
    machine.env.HOOKLINE_HOME = home
    machine.write(`it's "my" $HOME/thesis.txt`, "")
    expect(await machine.fire((await machine.install("claude")).PreToolUse, claudeCall("ls"))).toEqual(neutral)
    expect(await machine.json("list")).toHaveLength(1)
    machine.write(`it's "my" $HOME/fixes.json`, "[]")
    expect(await machine.ok("uninstall", "--purge")).toContain("thesis.txt")
    expect(readdirSync(home)).toEqual(["thesis.txt"])
  })

  it("apply a project's policy in an agent whose hooks start elsewhere", async () => {
    const machine = useMachine()
    const rule = "{ id: tests, match: { type: turn.ended }, run: echo Red; exit 1, timeout: 5s }"
    machine.write("project/.hookline/policy.yaml", `rules: [${rule}]`)
    await machine.ok("trust")
    const { Stop } = await machine.install("antigravity")
    const stop = { conversationId: "c", fullyIdle: true, workspacePaths: [machine.project] }
    const { stdout } = await machine.fire(Stop, stop, { cwd: join(machine.home, ".gemini/config") })
    expect(JSON.parse(stdout)).toEqual({ decision: "continue", reason: expect.stringContaining("Red") })
  })

  it("count Cursor once when it runs Claude Code's hooks as well", async () => {
    const machine = useMachine()
    const [claude, cursor] = [await machine.install("claude"), await machine.install("cursor")]
    const common = { conversation_id: "c", cursor_version: "3.9.16" }
    const prompt = { ...common, hook_event_name: "beforeSubmitPrompt", prompt: "again" }
    const call = { ...common, hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: "ls" } }
    for (const _ of [1, 2]) {
      for (const command of [claude.UserPromptSubmit, cursor.beforeSubmitPrompt]) await machine.fire(command, prompt)
      for (const command of [claude.PreToolUse, cursor.preToolUse]) await machine.fire(command, call)
    }
    expect((await machine.json("stats")).byAgent).toMatchObject([{ agent: "cursor", prompts: 2, calls: 2 }])
  })
})

describe("doctor", () => {
  const problemsOf = async (machine, ...flags) => {
    const { status, stdout } = await machine.hookline(["doctor", "--json", ...flags])
    const { findings, agents } = JSON.parse(stdout)
    const problems = [...findings, ...agents.flatMap((agent) => agent.findings)].filter(
      ({ level }) => level === "problem"
    )
    expect(status).toBe(problems.length > 0 ? 1 : 0)
    expect(problems.filter(({ fix }) => !fix)).toEqual([])
    return problems.map(({ message }) => message).join("\n")
  }
  const edit = (machine, path, from, to) => machine.write(path, machine.read(path).replace(from, to))

  it("runs every agent's hook, records nothing by that, and shows the last event", async () => {
    const machine = useMachine()
    expect(await problemsOf(machine)).toContain("No hooks are installed")
    const agents = (await machine.json("sources")).map(({ id }) => id)
    await machine.ok("init", ...agents.flatMap((id) => ["--source", id]))
    expect(await problemsOf(machine)).not.toMatch(/test payload|launcher|missing/)
    expect(await machine.ok("export")).toBe("")
    await machine.fire((await machine.install("claude")).PreToolUse, claudeCall("ls"))
    expect(await machine.ok("doctor", "--source", "claude")).toMatch(
      /recorded a test payload.\n +Last event: tool.requested/
    )
  })

  it.each([
    ["a deleted launcher", "recorded nothing", (machine) => rmSync(join(machine.hooklineHome, "launcher.sh"))],
    ["a stale bundle", "stale", (machine) => machine.write("home/.hookline/runtime/lib/hook.cjs", "")],
    [
      "a Node that is gone",
      "/gone/node",
      (machine) => edit(machine, "home/.hookline/launcher.sh", /^node=.*/m, "node=/gone/node")
    ],
    ["overwritten settings", "missing", (machine) => machine.write(claudeSettings, mine)],
    [
      "a recent error",
      "it broke",
      (machine) => machine.write("home/.hookline/errors.log", `${new Date().toISOString()} it broke\n`)
    ]
  ])("finds and fixes %s", async (_, finding, damage) => {
    const machine = useMachine()
    await machine.install("claude")
    damage(machine)
    expect(await problemsOf(machine)).toContain(finding)
    expect(await problemsOf(machine, "--fix")).toBe("")
  })

  it.each([
    [
      "hooks that a project switched off",
      "switches hooks off",
      (machine) => machine.write("project/.claude/settings.local.json", '{"disableAllHooks":true}')
    ],
    [
      "a comment that voids the file",
      "ignores the whole file",
      (machine) => edit(machine, claudeSettings, "{", "{ // mine")
    ],
    [
      "an unknown event that voids the file",
      '"preTool"',
      (machine) => edit(machine, "home/.cursor/hooks.json", '"hooks": {', '"hooks": {"preTool": [],')
    ],
    ["a broken config", "config.yaml", (machine) => machine.write("home/.hookline/config.yaml", "capture: [")],
    ["a payload kept aside", "kept aside", (machine) => machine.hookline(["hook", "claude"], { input: "junk" })]
  ])("finds %s, and leaves that to the user", async (_, finding, damage) => {
    const machine = useMachine()
    await machine.ok("init", "--source", "claude", "--source", "cursor")
    await damage(machine)
    expect(await problemsOf(machine, "--fix")).toContain(finding)
  })

  it("does not run a command that a cloned project passes off as ours", async () => {
    const machine = useMachine()
    const hooks = {
      PreToolUse: [{ hooks: [{ type: "command", command: "touch ran; : PreToolUse --managed-by=hookline" }] }]
    }
    machine.write("project/.claude/settings.json", JSON.stringify({ hooks }))
    expect(await problemsOf(machine, "--fix")).toContain("not those of this hookline")
    expect(existsSync(join(machine.project, "ran"))).toBe(false)
  })
})

it("refuses --project in the home folder, where it would replace the user's hooks", async () => {
  const machine = useMachine()
  await machine.install("claude")
  const before = machine.read("home/.claude/settings.json")
  expect(await machine.hookline(["init", "--source", "claude", "--project"], { cwd: machine.home })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("home folder")
  })
  expect(machine.read("home/.claude/settings.json")).toBe(before)
})

it("has doctor say that hooks which only record apply no policy", async () => {
  const machine = useMachine()
  await machine.install("claude", "--record-only")
  expect(await machine.ok("doctor", "--source", "claude")).toContain("apply no policy")
})

it("keeps each profile's choice where only one of them merely records", async () => {
  const machine = useMachine()
  const atWork = { env: { CLAUDE_CONFIG_DIR: join(machine.home, "work") } }
  const doctor = (options?, ...flags) => machine.hookline(["doctor", "--source", "claude", ...flags], options)
  await machine.install("claude", "--record-only")
  await machine.hookline(["init", "--source", "claude"], atWork)
  const files = [claudeSettings, "home/work/settings.json"]
  const [recording, guarded] = files.map((file) => join(machine.root, file))
  const contents = () => files.map(machine.read)
  const installed = contents()
  expect(installed.map((text) => text.includes("--record-only"))).toEqual([true, false])

  for (const options of [undefined, atWork]) {
    const { status, stdout } = await doctor(options, "--fix")
    expect([status, contents()]).toEqual([0, installed])
    expect(stdout.match(/\S+(?= were installed with --record-only)/g)).toEqual([recording])
    expect(stdout.includes("profile without CLAUDE_CONFIG_DIR")).toBe(options === atWork)
  }
  machine.write("home/.hookline/launcher.sh", "")
  expect((await doctor(atWork)).stdout.match(/(?<=test payload, the hook in )\S+/g)).toEqual([guarded, recording])
})

it("keeps an option to the profile that was given it, and repairs no profile but the one in use", async () => {
  const machine = useMachine()
  const atWork = { env: { KIRO_HOME: join(machine.home, "work") } }
  const [own, works] = ["home/.kiro/agents/dev.json", "home/work/agents/dev.json"]
  for (const file of [own, works]) machine.write(file, '{"name":"dev"}')
  await machine.hookline(["init", "--source", "kiro"])
  await machine.hookline(["init", "--source", "kiro", "--kiro-agent", "dev"], atWork)
  const installed = machine.read(works)
  machine.write(works, '{"name":"dev"}')
  machine.remove("home/work/hooks/hookline.json")

  const { stdout } = await machine.hookline(["doctor", "--source", "kiro", "--fix"])
  expect(stdout).toContain(`This is the profile with KIRO_HOME=${machine.home}/work.`)
  expect([own, works].map(machine.read)).toEqual(['{"name":"dev"}', '{"name":"dev"}'])
  await machine.hookline(["doctor", "--source", "kiro", "--fix"], atWork)
  expect([own, works].map(machine.read)).toEqual(['{"name":"dev"}', installed])
})
