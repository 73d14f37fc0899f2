// What a rule that runs a command costs the calls that it matches, and those that it does not.
import { chmodSync } from "node:fs"
import { join } from "node:path"
import { makeMachine, until } from "../support/machine.js"
import { medians, report, time } from "./measure.js"

const presets = "use: [destructive-commands, secret-files]\n"

/** Gives a way to time a call, on a machine whose daemon is warm. */
const prepare = async (machine, policy) => {
  machine.write("home/.hookline/policy.yaml", policy)
  const { PreToolUse } = await machine.install("claude")
  const payloadOf = (command) => ({
    hook_event_name: "PreToolUse",
    session_id: "s",
    cwd: machine.project,
    tool_name: "Bash",
    tool_input: { command }
  })
  await machine.fire(PreToolUse, payloadOf("ls"))
  await until(() => machine.daemonPid() && !machine.has("home/.hookline/daemon.starting"), "the daemon")
  let count = 0
  return (command) => ({
    ...{ program: "/bin/sh", args: ["-c", PreToolUse], cwd: machine.project, env: machine.env },
    get input() {
      return JSON.stringify({ ...payloadOf(command), tool_use_id: `call-${count++}` })
    },
    check: (stdout) => stdout === "{}\n"
  })
}

/** Has the launcher start Node through a script that counts. */
const nodeStartsOf = (machine, call) => {
  const [counter, launcher] = [join(machine.root, "node"), "home/.hookline/launcher.sh"]
  machine.write("node", `#!/bin/sh\necho >>'${machine.root}/starts'\nexec '${process.execPath}' "$@"\n`)
  chmodSync(counter, 0o755)
  machine.write("starts", "")
  machine.write(launcher, machine.read(launcher).replace(/^node=.*/m, `node='${counter}'`))
  time(call)
  return machine.read("starts").length
}

export const bench = async (machine) => {
  const plain = makeMachine()
  try {
    const without = await prepare(plain, presets)
    const withRule = await prepare(
      machine,
      `${presets}rules: [{ id: nothing, match: { command: make }, run: "true" }]\n`
    )
    const releases = [plain, machine].map((each) => each.holdDrains())
    const node = { program: "/bin/sh", args: ["-c", `exec '${process.execPath}' -e 0`], env: machine.env }
    // In both orders, since on a busy machine a case's place in the round shows in its time.
    const { a, b, c, d } = medians({ a: without("ls"), b: withRule("ls"), c: withRule("ls"), d: without("ls") }, 150)
    const matched = medians({ node, before: without("make"), after: withRule("make") }, 40)
    report("node -e 0", matched.node, "ms")
    report("a call that matches no such rule", (b + c) / (a + d), "× without the rule", 1.05)
    report("Node starts for it", nodeStartsOf(machine, withRule("ls")), "", 0)
    report('Node starts for run: "true"', nodeStartsOf(machine, withRule("make")), "", 1)
    report("the time that this adds", (matched.after - matched.before) / matched.node, "× node -e 0")
    for (const release of releases) await release()
    const [{ runs }] = (await machine.json("stats")).byRule
    if (runs !== 43) throw new Error(`The command ran ${runs} times for 43 calls`)
  } finally {
    await plain.dispose()
  }
}
