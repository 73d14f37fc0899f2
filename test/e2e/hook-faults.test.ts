import { readdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { setUp as setUpPolicy } from "../support/deciding.ts"
import { cli, until } from "../support/machine.js"
import { claudeCall, claudeFailure, neutral } from "../support/payloads.ts"
import { filesWith } from "../support/traces.ts"
import { useMachine } from "../support/use-machine.ts"

const payload = JSON.stringify(claudeCall("echo é"))
const secret = `ghp_${"a1B2".repeat(9)}`

/** The two ways in: the installed launcher, and `hookline hook`, which is also the way on Windows. */
describe.each(["launcher", "node"])("a hook through %s", (way) => {
  const setUp = async () => {
    const machine = useMachine()
    const installed = (await machine.install("claude")).PreToolUse
    const command = way === "launcher" ? installed : `'${process.execPath}' '${cli}' hook claude --no-such-flag`
    return { machine, command, fire: (input, options?) => machine.fire(command, input, options) }
  }

  it("keeps unreadable payloads aside, redacted and counted", async () => {
    const { machine, fire } = await setUp()
    const deep = `{"tool_input":${"[".repeat(100_000)}${"]".repeat(100_000)}}`
    for (const input of ["", `{"tool_input":{"command":"echo ${secret}`, deep, Buffer.from([0, 255, 1]), "[]"]) {
      expect(await fire(input)).toEqual(neutral)
    }
    expect(await machine.json("stats")).toMatchObject({ calls: 0, keptAside: 5 })
    const aside = join(machine.hooklineHome, "aside")
    const kept = readdirSync(aside)
      .map((name) => readFileSync(join(aside, name), "utf8"))
      .join()
    expect(kept).toContain("echo [REDACTED]")
    expect(kept).toContain("500 levels")
  })

  it("records 20 MB, BOMs, UTF-16, a bare PATH and a stdin that stays open", async () => {
    const { machine, fire } = await setUp()
    const large = claudeCall("echo é", { tool_input: { command: "echo é", content: "x".repeat(20e6) } })
    for (const input of [large, `\uFEFF\uFEFF${payload}\r\n`, Buffer.from(`\uFEFF${payload}`, "utf16le")]) {
      expect(await fire(input)).toEqual(neutral)
    }
    expect(await fire(payload, { env: { PATH: "" } })).toEqual(neutral)
    const open = fire(null)
    open.child.stdin.write(payload)
    expect(await open).toEqual(neutral)
    const calls = await machine.json("list")
    expect(calls.map(({ tool }) => tool.command)).toEqual(Array(5).fill("echo é"))
    expect(calls.at(-1).tool.input.content).toHaveLength(20e6)
  })

  it("guards and records a payload that is not UTF-8, and has doctor name the cause", async () => {
    const { machine, fire } = await setUp()
    machine.write(
      "home/.hookline/policy.yaml",
      "version: 1\nrules: [{ id: no-aa, match: { command: aa }, action: deny }]"
    )
    const inLatin1 = (command: string) =>
      Buffer.from(JSON.stringify(claudeCall(command, { tool_use_id: command.slice(0, 2) })), "latin1")
    expect(await fire(inLatin1("bb é"))).toEqual(neutral)
    expect((await fire(inLatin1("aa é"))).stdout).toContain('"permissionDecision":"deny"')
    expect((await machine.json("list")).map(({ tool }) => tool.command).sort()).toEqual(["aa \uFFFD", "bb \uFFFD"])
    expect((await machine.hookline(["doctor"])).stdout).toContain("not UTF-8")
  })

  it.each([
    ["config.yaml", "capture: [oops"],
    ["hookline.db", "this is not a database ".repeat(50)]
  ])("loses nothing while %s is broken", async (name, content) => {
    const { machine, fire } = await setUp()
    machine.write(`home/.hookline/${name}`, content)
    expect(await fire(payload)).toEqual(neutral)
    expect(await machine.hookline(["list"])).toMatchObject({ status: 1, stderr: expect.stringContaining(name) })
    rmSync(join(machine.hooklineHome, name))
    expect(await machine.json("list")).toHaveLength(1)
  })

  it("is neutral when no file can grow, as on a full disk", async () => {
    const { machine, command } = await setUp()
    expect(await machine.fire(`ulimit -f 0; ${command}`, claudeCall("x".repeat(1e6)))).toEqual(neutral)
  })

  it("is neutral when the home is deleted, or is a file", async () => {
    const { machine, fire } = await setUp()
    rmSync(machine.hooklineHome, { recursive: true })
    expect(await fire(payload)).toEqual(neutral)
    rmSync(machine.hooklineHome, { recursive: true, force: true })
    machine.write("home/.hookline", "")
    expect(await fire(payload)).toEqual(neutral)
  })

  it("keeps the spool private, and secrets out of all else", async () => {
    const { machine, fire } = await setUp()
    await fire(claudeCall(`echo ${secret}`))
    const spool = join(machine.hooklineHome, "spool")
    const modeOf = (path) => statSync(path).mode & 0o777
    expect([machine.hooklineHome, spool, join(spool, readdirSync(spool)[0])].map(modeOf)).toEqual([0o700, 0o700, 0o600])
    expect((await machine.json("list"))[0].tool.command).toBe("echo [REDACTED]")
    expect(filesWith(machine.hooklineHome, secret)).toEqual([])
    expect(modeOf(join(machine.hooklineHome, "hookline.db"))).toBe(0o600)
  })
})

describe("the launcher", () => {
  it("starts no Node for a call, and drains by itself when the turn ends", async () => {
    const machine = useMachine()
    const commands = await machine.install("claude")
    const spool = join(machine.hooklineHome, "spool")
    await machine.fire(commands.PreToolUse, payload)
    expect([readdirSync(spool).length, machine.drainPid(), machine.daemonPid()]).toEqual([1, 0, 0])
    expect(await machine.fire(commands.Stop, { hook_event_name: "Stop", session_id: "session-1" })).toEqual(neutral)
    await until(() => readdirSync(spool).length === 0, "the spool to empty")
    await until(() => machine.drainPid() === 0, "the drain to make way for the next")
    expect(await machine.json("list")).toMatchObject([{ tool: { outcome: "unknown" } }])
  })

  it("leaves the failures grouped for the next reader", async () => {
    const machine = useMachine()
    const commands = await machine.install("claude")
    await machine.fire(commands.PostToolUseFailure, claudeFailure("ls", "no"))
    await machine.fire(commands.Stop, { hook_event_name: "Stop", session_id: "session-1" })
    await until(() => readdirSync(join(machine.hooklineHome, "spool")).length === 0, "the spool to empty")
    // Any command would do the grouping itself.
    const database = await openDatabase(join(machine.hooklineHome, "hookline.db"), { readOnly: true })
    const labelled = database.prepare("SELECT error FROM failures WHERE version > 0")
    await until(() => labelled.all().length > 0, "the failure's label")
    expect(labelled.all()).toMatchObject([{ error: "no" }])
    database.close()
  })

  it("is neutral when it is cut off anywhere", async () => {
    const machine = useMachine()
    const { PreToolUse } = await machine.install("claude")
    const launcher = join(machine.hooklineHome, "launcher.sh")
    for (let size = statSync(launcher).size - 1; size > 0; size -= 97) {
      truncateSync(launcher, size)
      expect(await machine.fire(PreToolUse, payload)).toMatchObject({ status: 0, stdout: "{}\n" })
    }
  })

  it("keeps its deadline without `timeout`, as on macOS", async () => {
    const { machine, commands, restrictTools } = await setUpPolicy("")
    const { PreToolUse } = commands
    restrictTools("cat", "sleep", "tee")
    expect(await machine.fire(PreToolUse, payload)).toEqual(neutral)
    const open = machine.fire(PreToolUse, null)
    open.child.stdin.write(payload)
    expect(await open).toEqual(neutral)
    expect(await machine.json("list")).toHaveLength(2)
  })
})
