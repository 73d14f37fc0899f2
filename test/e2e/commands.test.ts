import { statSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { setUpCommands } from "../support/commands.ts"
import { policyPath } from "../support/deciding.ts"
import { isAlive, until } from "../support/machine.js"

const rules = (...each: Array<object>) => JSON.stringify({ rules: each })
const afterEdit = { type: "tool.finished", kind: "edit", path: "*.md" }
const token = `ghp_${"aB3dE6gH9".repeat(4)}`

describe("a rule's command", () => {
  it("gets a patch's files as arguments, the event, and the agent's folder, variables and mask", async () => {
    const run = `printf '%s\\n' {files} "$PWD" "$PATH" "$MINE" "$NODE_OPTIONS" >../seen; cat >../event; : >../made`
    const { machine, commands, send, lines } = await setUpCommands(
      rules({ id: "format", match: afterEdit, run }),
      "codex"
    )
    const names = ["it's $(touch x).md", "-n `touch x`;*.md"]
    for (const name of [...names, "other.txt", ".git/HEAD", "sub/file"]) machine.write(`project/${name}`, "")
    const changes = [...names, "other.txt"].map((name) => `*** Add File: ../${name}\n+`)
    const command = ["*** Begin Patch", ...changes, "*** Delete File: ../gone.md", "*** End Patch"].join("\n")
    const env = { PATH: `/mine:${machine.env.PATH}`, MINE: "yes", NODE_OPTIONS: "--require /missing" }
    const call = { tool_name: "apply_patch", tool_input: { command }, cwd: join(machine.project, "sub") }
    expect(await send("PostToolUse", call, { env }, commands.PostToolUse)).toEqual({})
    expect(lines("seen")).toEqual([
      ...names.map((name) => join(machine.project, name)),
      machine.project,
      env.PATH,
      "yes",
      env.NODE_OPTIONS
    ])
    expect(machine.has("project/x")).toBe(false)
    expect(JSON.parse(machine.read("event"))).toMatchObject({
      type: "tool.finished",
      agent: "codex",
      tool: { kind: "edit" }
    })
    expect(statSync(join(machine.root, "made")).mode).toBe(statSync(join(machine.project, "other.txt")).mode)
  })

  it("tells the model the end of a complaint, and is recorded in its place, redacted", async () => {
    const lint = { id: "lint", match: afterEdit, run: `seq 100000; echo key $KEY; exit 3` }
    const { machine, send, prompt, edit, runs } = await setUpCommands(rules(lint))
    await prompt()
    expect(await edit("a.txt")).toEqual({})
    machine.write("project/a.md", "")
    const call = { tool_name: "Edit", tool_input: { file_path: join(machine.project, "a.md") } }
    const { additionalContext } = await send("PostToolUse", call, { env: { KEY: token } })
    expect(additionalContext).toMatch(
      /failed with exit code 3\. \(hookline rule: lint\)\n\[The start is left out\.\]\n\d{5}\n[\d\n]{3000,4000}key/
    )
    const recorded = await runs()
    expect(recorded).toMatchObject([
      { status: "failed", session: "s", run: { rule: "lint", command: lint.run, exitCode: 3 } }
    ])
    expect(await machine.ok("export")).not.toContain(token)
    expect(await machine.ok("show", "s")).toMatch(/Edit a\.md ok[\s\S]*rule lint seq .* exit 3 [\s\S]*100000/)
    expect((await machine.json("stats")).byRule).toMatchObject([
      { rule: "lint", runs: 1, failed: 1, waitedMs: recorded[0].run.durationMs }
    ])

    await machine.ok("config", "set", "capture", "metadata")
    await edit("b.md")
    const { text, run } = (await runs())[1]
    expect([text, run.command, run.exitCode]).toEqual([undefined, undefined, 3])
  })

  it("guards a call or a prompt, in the file's order, and its denial is recorded and can be allowed", async () => {
    const { machine, shell, prompt, lines } = await setUpCommands(
      rules(
        { id: "never", match: { command: "git push" }, action: "deny" },
        {
          id: "first",
          match: { command: "git" },
          run: "echo first >>../order; ! grep -q commit || { echo Not now; exit 1; }"
        },
        {
          id: "second",
          match: { command: "git" },
          run: "echo second >>../order; ! grep -q tag",
          action: "ask",
          reason: "Sure?"
        },
        { id: "words", match: { type: "prompt.submitted" }, run: "! grep -q secret" }
      )
    )
    expect([await shell("ls"), await shell("git status"), await prompt()]).toEqual([{}, {}, {}])
    expect(await shell("git push")).toMatchObject({ permissionDecision: "deny" })
    const denial = await shell("git commit")
    expect(denial.permissionDecisionReason).toMatch(/^Not now \(hookline rule: first\) .* hookline allow/)
    expect(await shell("git tag")).toMatchObject({
      permissionDecision: "ask",
      permissionDecisionReason: "Sure? (hookline rule: second)"
    })
    expect(lines("order")).toEqual(["first", "second", "first", "first", "second"])
    expect(await prompt("a secret")).toMatchObject({ decision: "block" })
    const calls = await machine.json("list")
    expect(calls.map(({ decision }) => decision?.rule)).toEqual(["second", "first", "never", undefined, undefined])
    await machine.ok("allow", /allow (\w+)/.exec(denial.permissionDecisionReason)[1])
    expect(await shell("git commit")).toEqual({})
  })

  it("is not waited for in the background, or at an event that takes no answer", async () => {
    const run = (name) => `until [ -e ../go ]; do sleep 0.05; done; echo ${name} >>../done; exit 1`
    const { machine, shell, send, lines, runs } = await setUpCommands(
      rules(
        { id: "aside", match: { command: "ls" }, run: run("aside"), background: true },
        { id: "bye", match: { type: "session.ended" }, run: run("bye") }
      )
    )
    expect([await send("SessionEnd"), await send("SessionEnd"), await shell("ls")]).toEqual([{}, {}, {}])
    machine.write("go", "")
    await until(async () => (await runs()).length === 2, "both runs")
    expect(lines("done").sort()).toEqual(["aside", "bye"])
    expect((await machine.json("stats")).byRule).toMatchObject([{ waitedMs: 0 }, { waitedMs: 0 }])
  })

  it("records no half of a secret, and only asks about a call that may not be its business", async () => {
    const run = `printf '%s' ${"x ".repeat(50).replaceAll(" ", ",")} $KEY; printf ',%3970s.' ''; exit 1`
    const { machine, shell } = await setUpCommands(rules({ id: "guard", match: { command: "git commit" }, run }))
    expect(await shell("git commit", {}, { env: { KEY: token } })).toMatchObject({ permissionDecision: "deny" })
    expect(await machine.ok("export")).not.toContain(token.slice(-20))
    expect(await shell("$TOOL x")).toMatchObject({ permissionDecision: "ask" })
  })

  it("runs for a second attempt that has the first one's input and no id", async () => {
    const { send, lines } = await setUpCommands(
      rules({ id: "after", match: { type: "tool.finished", command: "ls" }, run: "echo >>../runs" })
    )
    for (const event of ["PostToolUseFailure", "PostToolUse"])
      await send(event, { tool_name: "Bash", tool_input: { command: "ls" }, error: "Exit code 1" })
    expect(lines("runs")).toHaveLength(2)
  })

  it("runs without a launcher too", async () => {
    const { machine, payloadOf } = await setUpCommands(
      rules({ id: "no", match: { command: "ls" }, run: "echo No; exit 1" })
    )
    const input = payloadOf("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } })
    expect((await machine.hookline(["hook", "claude"], { input })).stdout).toContain("No (hookline rule: no)")
    expect(await machine.json("list")).toMatchObject([{ tool: { outcome: "denied" }, decision: { rule: "no" } }])
  })
})

describe("in an agent that cannot take the result", () => {
  it("a formatter still ends before the agent goes on", async () => {
    const { machine, commands } = await setUpCommands(
      rules({ id: "format", match: afterEdit, run: "sleep 0.2; echo done >{files}" }),
      "windsurf"
    )
    machine.write("project/a.md", "")
    const payload = {
      agent_action_name: "post_write_code",
      trajectory_id: "s",
      tool_info: { file_path: join(machine.project, "a.md") }
    }
    expect(await machine.fire(commands.post_write_code, payload)).toMatchObject({ status: 0, stdout: "" })
    expect(machine.read("project/a.md")).toBe("done\n")
  })

  it("a question that would be left to a later hook denies", async () => {
    const { send, lines } = await setUpCommands(
      rules({ id: "sure", match: { command: "ls" }, run: "echo >>../runs; exit 1", action: "ask" }),
      "cursor"
    )
    expect(await send("preToolUse", { tool_name: "Shell", tool_input: { command: "ls" } })).toMatchObject({
      permission: "deny"
    })
    expect([await send("beforeShellExecution", { command: "ls" }), lines("runs").length]).toEqual([{}, 1])
  })
})

describe("at the end of a turn", () => {
  const tests = {
    id: "tests",
    match: { type: "turn.ended", path: "src/**" },
    run: "echo >>../runs; echo Red; [ -e ../green ]"
  }

  it("sends the agent back up to its attempts for each prompt, and only after a change", async () => {
    const { machine, prompt, edit, stop, lines } = await setUpCommands(rules({ ...tests, attempts: 2 }))
    const sentBack = async () => (await stop()).decision === "block"
    machine.write("project/src/old.ts", "")
    await prompt("A question")
    await edit("notes.md")
    expect([await stop(), lines("runs").length]).toEqual([{}, 0])

    await prompt()
    await edit("src/a.ts")
    const { reason } = await stop()
    expect(reason).toContain("Red")
    // Some agents report the demand as a prompt.
    await prompt(reason)
    expect(await sentBack()).toBe(true)
    expect(await stop()).toEqual({ systemMessage: expect.stringContaining("tests still fails") })
    expect(await sentBack()).toBe(false)
    await prompt()
    expect(await sentBack()).toBe(true)
    machine.write("green", "")
    expect([await stop(), lines("runs").length]).toEqual([{}, 6])

    machine.write("project/src/old.ts", "The user's own edit")
    await prompt("Another question")
    expect([await stop(), lines("runs").length]).toEqual([{}, 6])
  })

  it("runs again after a run that gave no verdict", async () => {
    const run = "echo >>../runs; [ -e ../green ] || exit 127"
    const { machine, prompt, edit, stop, lines } = await setUpCommands(rules({ ...tests, run }))
    await prompt()
    await edit("src/a.ts")
    expect((await stop()).systemMessage).toContain("missing")
    machine.write("green", "")
    for (const _ of ["owed", "passed"]) await prompt().then(stop)
    expect(lines("runs")).toHaveLength(2)
  })

  it("sees what a script has changed or deleted, also for keep_working", async () => {
    const reminder = {
      id: "docs",
      match: { path: "src/**" },
      except: { path: "*.snap" },
      keep_working: "Update the docs."
    }
    const { machine, prompt, stop } = await setUpCommands(rules(reminder))
    machine.write("project/src/a.ts", "")
    machine.write("project/.gitignore", "*.log")
    await machine.run("sh", ["-c", "git init -q && git add ."])
    const after = async (script) => {
      await prompt()
      await machine.run("sh", ["-c", `sleep 0.02; ${script}`])
      return [(await stop()).reason, (await stop()).reason]
    }
    const once = ["Update the docs. (hookline rule: docs)", undefined]
    expect(await after("touch src/a.log src/a.snap")).toEqual([undefined, undefined])
    expect(await after("touch src/b.ts")).toEqual(once)
    expect(await after("rm src/a.ts")).toEqual(once)
  })
})

describe("exactly once", () => {
  const counting = { id: "count", match: { command: "ls" }, run: "echo >>../runs" }

  it("with the user's and the project's hooks, at once or in turn, and for equal calls", async () => {
    const { machine, commands, send, lines } = await setUpCommands(rules(counting))
    const both = [commands.PreToolUse, (await machine.install("claude", "--project")).PreToolUse]
    const fire = (command) => send("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } }, {}, command)
    await Promise.all([...both, ...both].map(fire))
    for (const command of both.toReversed()) await fire(command)
    expect(lines("runs")).toHaveLength(3)
    expect(await machine.json("list")).toHaveLength(3)
  })

  it("when the daemon dies midway, while other calls are decided", async () => {
    const run = "echo >>../runs; until [ -e ../go ]; do sleep 0.05; done; exit 1"
    const { machine, warm, shell, lines } = await setUpCommands(
      rules({ ...counting, run }, { id: "no", match: { command: "rm" }, action: "deny" })
    )
    await warm()
    const slow = shell("ls")
    await until(() => machine.has("runs"), "the command")
    expect(await shell("rm a")).toMatchObject({ permissionDecision: "deny" })
    process.kill(machine.daemonPid(), "SIGKILL")
    machine.write("go", "")
    expect(await slow).toMatchObject({ permissionDecision: "deny" })
    expect(lines("runs")).toHaveLength(1)
  })

  it("and never for a trial", async () => {
    const everything = { ...counting, match: { kind: "shell" }, examples: { match: ["ls"] } }
    const { machine, shell, lines } = await setUpCommands(rules(everything))
    await shell("ls")
    expect(await machine.ok("policy", "explain", "ls")).toContain("count: echo >>../runs")
    expect((await machine.json("policy", "replay")).rules).toEqual([{ rule: "count", action: "run", count: 1 }])
    await machine.ok("policy", "test")
    await machine.hookline(["doctor"])
    await machine.ok("pause", "1h")
    await shell("ls")
    expect(lines("runs")).toHaveLength(1)
  })
})

describe("a command that goes wrong", () => {
  const faulty = [
    { id: "missing", run: "no-such-program" },
    { id: "endless", run: "yes", timeout: 3 },
    { id: "lingering", run: "sleep 60 & echo $! >>../pids" },
    { id: "slow", run: "sh -c '$(command -v setsid) sleep 60 & echo $! $$ >>../pids; wait' & wait", timeout: 0.5 }
  ].map((rule) => ({ ...rule, match: { command: rule.id } }))

  it.each(["pass", "deny"])(
    "gets on_error: %s in time, leaves no process, and is named by doctor",
    async (on_error) => {
      const homeless = { id: "homeless", match: { command: "homeless" }, run: "true" }
      const { machine, shell } = await setUpCommands(JSON.stringify({ on_error, rules: [...faulty, homeless] }))
      const gone = { env: { CLAUDE_PROJECT_DIR: join(machine.root, "deleted") } }
      for (const { id } of [...faulty, homeless]) {
        const started = performance.now()
        const reply = await shell(id, {}, id === "homeless" ? gone : {})
        expect(performance.now() - started).toBeLessThan(12_000)
        expect(reply).toEqual(on_error === "pass" ? {} : expect.objectContaining({ permissionDecision: "deny" }))
      }
      expect(machine.read("pids").match(/\d+/g).map(Number).filter(isAlive)).toEqual([])
      const { stdout } = await machine.hookline(["doctor"])
      for (const { id } of [...faulty, homeless]) expect(stdout).toContain(`Rule ${id}: its command`)
    }
  )

  it("ends with the hook that the agent kills, and with its own process", async () => {
    const run = "echo $$ $PPID >../pids.new; mv ../pids.new ../pids; sleep 60"
    const { machine, commands, payloadOf } = await setUpCommands(
      JSON.stringify({ on_error: "deny", rules: [{ id: "slow", match: { command: "ls" }, run }] })
    )
    for (const victim of ["hook", "runner"]) {
      const hook = machine.fire(
        `exec ${commands.PreToolUse}`,
        payloadOf("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } })
      )
      await until(() => machine.has("pids"), "the command")
      const [command, runner] = machine.read("pids").split(" ").map(Number)
      machine.remove("pids")
      process.kill(victim === "hook" ? hook.child.pid : runner, "SIGKILL")
      await until(() => !isAlive(command) && !isAlive(runner), "both to end", 5)
      expect((await hook).stdout).toMatch(victim === "hook" ? /^$/ : /"deny"/)
    }
    expect([(await machine.json("list")).length, (await machine.json("stats")).keptAside]).toEqual([2, 0])
  })
})

describe("an installed timeout", () => {
  it("is raised only where a rule needs it, and never changed again by init alone", async () => {
    const { machine } = await setUpCommands(
      rules({ id: "quick", match: afterEdit, run: "true", timeout: "5s" }),
      "codex"
    )
    const path = "home/.codex/hooks.json"
    const timeouts = () =>
      Object.entries(JSON.parse(machine.read(path)).hooks).map(([event, groups]) => [
        event,
        groups.length,
        groups[0].hooks[0].timeout
      ])
    const before = timeouts()
    expect(await machine.ok("init", "--source", "codex")).toContain("already installed")

    machine.write(policyPath, rules({ id: "tests", match: { type: "turn.ended" }, run: "true", timeout: "5m" }))
    expect((await machine.hookline(["doctor"])).stdout).toMatch(
      /waits only 15 s .*: tests\.\n.*hookline init --source codex/
    )
    expect(await machine.ok("init", "--source", "codex")).toMatch(/Stop \(900 s\)[\s\S]*approve/)
    expect(timeouts()).toEqual(before.map((entry) => (entry[0] === "Stop" ? ["Stop", 1, 900] : entry)))
    expect((await machine.hookline(["doctor"])).stdout).not.toMatch(/waits only|not those of/)

    machine.remove(policyPath)
    expect(await machine.ok("init", "--source", "codex")).toContain("already installed")
    await machine.ok("uninstall", "--source", "codex")
    expect(machine.has(path)).toBe(false)
  })

  it("cuts a command short, so that the agent still gets its reply", async () => {
    const { machine, commands, send } = await setUpCommands(
      rules({ id: "tests", match: { type: "turn.ended" }, run: "sleep 60" })
    )
    const { systemMessage } = await send("Stop", {}, {}, `${commands.Stop} --wait=5`)
    expect(systemMessage).toMatch(/tests did not end within the 5 s .* `hookline init`/)
    expect(machine.read("home/.hookline/errors.log")).toContain("Rule tests")
  })
})

describe("trust", () => {
  const guard = (word) =>
    rules({ id: "guard", match: { command: "ls" }, run: `echo ${word} >>../runs`, action: "deny" })

  it("is needed for a project's commands, shows them, and ends when they change", async () => {
    const { machine, send, shell, prompt, lines } = await setUpCommands("")
    machine.write("project/.hookline/policy.yaml", guard("one"))
    expect((await send("SessionStart")).systemMessage).toContain("is not trusted, so its commands do not run")
    expect([await shell("ls"), await prompt(), lines("runs")]).toEqual([{}, {}, []])
    expect(await machine.ok("trust")).toContain("guard: echo one >>../runs")
    await shell("ls")
    machine.write("project/.hookline/policy.yaml", guard("two"))
    expect((await prompt()).systemMessage).toContain("has changed since it was trusted")
    expect([await shell("ls"), lines("runs")]).toEqual([{}, ["one"]])
  })

  it("lets a project's guard see a call from outside, and keeps its formatter to its own files", async () => {
    const { machine, shell, edit, lines } = await setUpCommands("")
    const format = { id: "format", match: afterEdit, run: "echo {files} >>../runs" }
    const guard = { id: "guard", match: { command: "git commit" }, run: "exit 1" }
    machine.write("project/.hookline/policy.yaml", rules(format, guard))
    const outside = join(machine.root, "tmp")
    const commit = () => shell(`cd ${machine.project} && git commit`, { cwd: outside }, { cwd: outside })
    expect(await commit()).toEqual({})
    await machine.ok("trust")
    expect(await commit()).toMatchObject({ permissionDecision: "deny" })
    for (const name of ["../tmp/other.md", "own.md"]) await edit(name)
    expect(lines("runs")).toEqual([join(machine.project, "own.md")])
  })

  it("is needed once for all of a team's commands", async () => {
    const { machine, shell, lines } = await setUpCommands("")
    machine.write("home/.hookline/policy-team.yaml", guard("one"))
    expect(await shell("ls")).toEqual({})
    expect(await machine.ok("policy", "check")).toContain("hookline trust --team")
    expect(await machine.ok("trust", "--team")).toContain("guard: echo one")
    machine.write("home/.hookline/policy-team.yaml", guard("two"))
    await shell("ls")
    await machine.ok("trust", "--team", "--revoke")
    await shell("ls")
    expect(lines("runs")).toEqual(["two"])
  })
})
