// Someone outside the checkout, who installs hookline with npm and puts it to work.
import { join } from "node:path"
import { expect, inject } from "vitest"
import { commandsOf } from "../support/markdown.ts"
import { claudeCall, claudeFailure } from "../support/payloads.ts"
import { startRelay } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"

/** A scratch machine with an empty project, whose npm reaches the registry and has a global prefix of its own. */
export const useNewUser = () => {
  const machine = useMachine()
  const prefix = join(machine.root, "global")
  machine.write("project/package.json", '{ "private": true, "type": "module" }\n')
  /** Runs a program that must succeed, and gives its stdout. */
  const must = async (program, args, options = {}) => {
    const env = { ...inject("npmSettings"), npm_config_prefix: prefix }
    const { status, stdout, stderr } = await machine.run(program, args, { env, timeout: 380_000, ...options })
    expect(status, `${program} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0)
    return stdout
  }
  return {
    machine,
    must,
    /** Runs the README's commands that start in some way, and gives their output. */
    followReadme: async (start, cwd) => {
      const commands = commandsOf("README.md").filter((command) => command.startsWith(start))
      expect(commands).not.toEqual([])
      return must("bash", ["-ec", commands.join("\n")], { cwd })
    },
    globalBin: (name) => join(prefix, "bin", name),
    localBin: (name) => join(machine.project, "node_modules", ".bin", name)
  }
}

/** The page, its script and an API route, as a browser would fetch them. */
export const expectDashboard = async (relay, token, calls) => {
  const page = await (await relay.request(undefined, "/")).text()
  const script = await relay.request(undefined, /<script[^>]* src="\.(\/[^"]+)"/.exec(page)[1])
  expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")])
  expect(await script.text()).toContain("Overview")
  expect((await relay.request(undefined, "/v1/stats")).status).toBe(401)
  expect(await (await relay.request(token, "/v1/stats")).json()).toMatchObject({ calls })
}

/** Records one failure and one denial through the installed program, and reads them back in every way. */
export const expectMainJob = async ({ machine }, program) => {
  machine.hookline = (args, options) => machine.run(program, args, options)
  const hooks = await machine.install("claude")
  const call = (id) => ({ tool_use_id: id, cwd: machine.project })
  await machine.fire(hooks.PostToolUseFailure, claudeFailure("python x.py", "python: command not found", call("a")))
  await machine.ok("policy", "init")
  const { stdout } = await machine.fire(hooks.PreToolUse, claudeCall("git reset --hard", call("b")))
  expect(JSON.parse(stdout).hookSpecificOutput.permissionDecision).toBe("deny")

  expect((await machine.json("list")).map(({ tool }) => [tool.command, tool.outcome])).toEqual([
    ["git reset --hard", "denied"],
    ["python x.py", "failed"]
  ])
  expect(await machine.json("stats")).toMatchObject({ sessions: 1, calls: 2 })
  await machine.ok("doctor")

  const ui = await startRelay(machine, { command: [program, "ui"], args: ["--no-open"] })
  try {
    const signIn = await ui.request(ui.link.split("#sign-in=")[1], "/v1/sign-in", { method: "POST" })
    await expectDashboard(ui, (await signIn.json()).token, 2)
  } finally {
    await ui.stop()
  }
}
