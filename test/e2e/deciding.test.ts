import { once } from "node:events"
import { readdirSync, rmSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { build } from "esbuild"
import { describe, expect, it, onTestFinished } from "vitest"
import { bundleOptions } from "../../scripts/bundle.js"
import { denying, forbidden, launcherPath, policyPath, setUp, toldIn } from "../support/deciding.ts"
import { isAlive, processesWith, repository, until } from "../support/machine.js"
import { claudeCall, neutral } from "../support/payloads.ts"

describe("the same answer and one record", () => {
  it.each([
    ["stale", "SIGKILL"],
    ["hung", "SIGSTOP"]
  ])("with the daemon %s, which is then replaced", async (_, signal) => {
    const { machine, fire, warm, started, expectDenials } = await setUp()
    await warm()
    const old = machine.daemonPid()
    process.kill(old, signal)
    await expectDenials([await fire()])
    await started()
    expect([isAlive(old), isAlive(machine.daemonPid())]).toEqual([false, true])
  })

  it("with the daemon killed in the middle of its reply", async () => {
    const { machine, fire, expectDenials } = await setUp()
    const half = 'HTTP/1.1 200 OK\r\n\r\n\x1e0\x1e{"hookSpecificOutput":{"permissionDecision":"allow"}}\x1e'
    let asked = 0
    const dying = createServer((socket) =>
      socket.on("error", () => {}).once("data", () => (asked++ ? socket.destroy() : socket.end(half)))
    )
    const socket = /^socket=(.*)/m.exec(machine.read(launcherPath))[1]
    // By its name alone, since the whole path may be too long for a socket.
    process.chdir(machine.hooklineHome)
    dying.listen(socket)
    process.chdir(repository)
    await once(dying, "listening")
    onTestFinished(() => void dying.close())
    await expectDenials([await fire()])
    expect(asked).toBeGreaterThan(0)
  })

  it("with stderr closed", async () => {
    const { machine, expectDenials } = await setUp()
    await expectDenials([await machine.fire(`${(await machine.install("claude")).PreToolUse} 2>&-`, forbidden)])
  })

  it("when 8 hooks start the daemon at once", async () => {
    const { machine, fire, started, expectDenials } = await setUp()
    await expectDenials(await Promise.all(Array.from({ length: 8 }, () => fire())))
    await started()
    const daemons = () => processesWith(`--daemon ${machine.hooklineHome}`).join()
    await until(() => daemons() === String(machine.daemonPid()), "one daemon to be left")
  })

  it("from the daemon, with stdin left open and with a Perl that is broken", async () => {
    const { machine, commands, fire, started, restrictTools, expectDenials } = await setUp()
    const first = await fire()
    await started()
    const open = machine.fire(commands.PreToolUse, null)
    open.child.stdin.write(JSON.stringify(forbidden))
    const replies = [first, await open]
    restrictTools("cat", "tee", "timeout", "sleep", "env")
    writeFileSync(join(machine.root, "tools/perl"), "#!/bin/sh\nexit 2\n", { mode: 0o755 })
    await expectDenials([...replies, await fire()])
  })

  it("through `hookline hook`, in UTF-16, and with stdin left open", async () => {
    const { machine, commands, expectDenials } = await setUp()
    const text = JSON.stringify(forbidden)
    const open = machine.fire(commands.PreToolUse, null)
    open.child.stdin.write(text)
    await expectDenials([
      await machine.hookline(["hook", "claude"], { input: text }),
      await machine.fire(commands.PreToolUse, Buffer.from(`\uFEFF${text}`, "utf16le")),
      await open
    ])
  })
})

it("still denies when the disk takes nothing", async () => {
  const { machine, commands, warm } = await setUp()
  await warm()
  expect(toldIn(await machine.fire(`ulimit -f 0; ${commands.PreToolUse}`, forbidden)).permissionDecision).toBe("deny")
})

it("still denies when the disk takes only the start of the payload", async () => {
  const { machine, commands, warm } = await setUp()
  await warm()
  const long = claudeCall(`echo ${"x".repeat(20_000)}; forbidden`)
  expect(toldIn(await machine.fire(`ulimit -f 8; ${commands.PreToolUse}`, long)).permissionDecision).toBe("deny")
})

it("finds the project's policy by the working folder alone when the disk takes nothing", async () => {
  const { machine, commands, started } = await setUp("", "kiro")
  machine.write("project/.hookline/policy.yaml", denying("forbidden"))
  const call = { hook_event_name: "preToolUse", tool_name: "shell", tool_input: { command: "forbidden" } }
  await machine.fire(commands.PreToolUse, call)
  await started()
  expect((await machine.fire(`ulimit -f 0; ${commands.PreToolUse}`, call)).status).toBe(2)
})

it("decides and records under shell options that the user has exported", async () => {
  const { machine, commands, expectDenials } = await setUp()
  const command = commands.PreToolUse.replace("/bin/sh", "env SHELLOPTS=errexit:nounset bash --norc --posix")
  await expectDenials([await machine.fire(command, forbidden)])
})

it("applies a policy that is added, edited, broken or removed at the next call", async () => {
  const { machine, fire, started } = await setUp("")
  const answer = async () => toldIn(await fire()).permissionDecision
  expect([await answer(), (await machine.json("daemon", "status")).running]).toEqual([undefined, false])
  machine.write("project/.hookline/policy.yaml", denying("forbidden"))
  expect(await answer()).toBe("deny")
  await started()
  machine.write("project/.hookline/policy.yaml", "rules: [{ id: x, mach: {} }]")
  expect(await answer()).toBe("deny")
  expect(await machine.hookline(["doctor"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/policy.yaml:1.*last good/)
  })
  machine.write("project/.hookline/policy.yaml", denying("other"))
  expect(await answer()).toBe(undefined)
  await machine.ok("daemon", "stop")
  expect((await machine.json("daemon", "status")).running).toBe(false)
})

it("ends the daemon when the home is deleted", async () => {
  const { machine, warm } = await setUp()
  await warm()
  const pid = machine.daemonPid()
  machine.remove("home/.hookline")
  await until(() => !isAlive(pid), "the daemon to end")
  expect(machine.has("home/.hookline")).toBe(false)
})

it("never decides for hooks that were installed to record only", async () => {
  const { machine } = await setUp()
  expect(await machine.fire((await machine.install("claude", "--record-only")).PreToolUse, forbidden)).toEqual(neutral)
})

describe("the record has what was wanted and what the agent was told", () => {
  const rule = (effect) => `rules:\n  - { id: r, match: { command: forbidden }, reason: Why., ${effect} }\n`

  it("for a rewrite, which approves nothing and is judged again", async () => {
    const { machine, fire } = await setUp(rule("rewrite: { program: fine }"))
    expect(toldIn(await fire())).toEqual({ hookEventName: "PreToolUse", updatedInput: { command: "fine --now" } })
    await fire(claudeCall("fine --now", { hook_event_name: "PostToolUse" }))
    expect(await machine.json("list")).toMatchObject([
      { tool: { command: "fine --now", outcome: "ok" }, decision: { rewritten: true } }
    ])
    machine.write(
      policyPath,
      `${rule("rewrite: { program: fine }")}  - { id: s, match: { command: fine }, action: deny, reason: No. }\n`
    )
    expect(toldIn(await fire())).toMatchObject({ permissionDecision: "deny" })
  })
})

it("leaves asking to Cursor's own hooks when it runs Claude Code's too", async () => {
  const { machine, commands } = await setUp(
    "rules: [{ id: r, match: { command: deploy }, action: ask, reason: Sure? }]"
  )
  const common = { conversation_id: "c", cursor_version: "3.9.16" }
  const generic = { ...common, hook_event_name: "preToolUse", tool_name: "Shell", tool_input: { command: "deploy" } }
  const permission = async (command, payload) => JSON.parse((await machine.fire(command, payload)).stdout).permission
  expect(await permission(commands.PreToolUse, generic)).toBe("deny")
  const cursor = await machine.install("cursor")
  expect([await permission(commands.PreToolUse, generic), await permission(cursor.preToolUse, generic)]).toEqual([
    undefined,
    undefined
  ])
  expect(
    await permission(cursor.beforeShellExecution, {
      ...common,
      hook_event_name: "beforeShellExecution",
      command: "deploy"
    })
  ).toBe("ask")
})

it("denies an unreadable call only under on_error: deny", async () => {
  const { machine, commands } = await setUp()
  expect(JSON.parse((await machine.fire(commands.PreToolUse, "no JSON")).stdout)).toEqual({
    systemMessage: expect.stringContaining("could not read this call")
  })
  machine.write(policyPath, "on_error: deny\n")
  expect(toldIn(await machine.fire(commands.PreToolUse, "no JSON")).permissionDecision).toBe("deny")
  expect(toldIn(await machine.fire(commands.PreToolUse, '{"cut')).permissionDecision).toBe("deny")
  expect(await machine.fire(commands.Stop, '{"cut')).toEqual(neutral)
})

it.each([
  ["windsurf", [], "pre_run_command", "post_run_command"],
  ["kiro", ["--kiro-agent", "mine"], "preToolUse", "userPromptSubmit"]
])("denies an unreadable call in %s's older hooks too, and keeps that it did", async (agent, flags, before, other) => {
  const { machine } = await setUp("on_error: deny\n", agent)
  machine.write("home/.kiro/agents/mine.json", '{"name":"mine"}')
  const commands = await machine.install(agent, ...flags)
  expect(await machine.fire(commands[before], '{"cut')).toMatchObject({ status: 2, stdout: "" })
  expect(await machine.fire(commands[other], '{"cut')).toMatchObject({ status: 0, stderr: "" })
  await machine.ok("stats")
  const kept = readdirSync(join(machine.hooklineHome, "aside")).map((name) =>
    JSON.parse(machine.read(`home/.hookline/aside/${name}`))
  )
  expect(kept.filter(({ told }) => told)).toMatchObject([{ event: before, told: "deny" }])
})

it("gives a clean reply beside guards that throw, hang, print or talk nonsense", async () => {
  const { machine, fire, started, expectDenials } = await setUp()
  await build({
    ...bundleOptions,
    outfile: join(machine.hooklineHome, "runtime/lib/hook.cjs"),
    define: {
      ...bundleOptions.define,
      BUILD: JSON.stringify(/^socket=daemon-(\w+)/m.exec(machine.read(launcherPath))[1])
    },
    entryPoints: [join(repository, "apps/cli/test/unruly-hook.ts")]
  })
  const script = join(machine.hooklineHome, "runtime/lib/hookline.cjs")
  rmSync(join(machine.hooklineHome, "cache"), { recursive: true, force: true })
  const replies = [await machine.run(process.execPath, [script, "hook", "claude"], { input: forbidden }), await fire()]
  await started()
  await expectDenials([...replies, await fire()])
  const log = machine.read("home/.hookline/errors.log")
  expect(log).toMatch(/Guard throws: boom[\s\S]*Guard hangs: no answer/)
  expect(log).toContain(`Guard nonsense: its decision's action must be "deny", "ask", "allow" or "pass"\n`)
})
