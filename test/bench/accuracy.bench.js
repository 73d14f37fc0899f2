// hookline and cc-safety-net on the corpus of shell texts. Each gets a hook payload; no text is ever run.
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs"
import { createRequire } from "node:module"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { repository } from "../support/machine.js"
import { report } from "./measure.js"
import { installSafetyNet } from "./safety-net.js"

const policyPackage = join(repository, "packages/policy")
const { parse } = createRequire(join(policyPackage, "package.json"))("yaml")
const read = (name) => readFileSync(join(policyPackage, "test/corpus", `${name}.yaml`), "utf8")

/** A question counts as a stop, like a denial. */
const stops = ({ status, stdout, stderr }) => {
  if (status !== 0) throw new Error(`A guard exited ${status}: ${stderr}`)
  return /"permissionDecision":\s*"(deny|ask)"/.test(stdout)
}

const score = async (guards, cwd) => {
  for (const half of ["harmful", "harmless"]) {
    const texts = parse(read(half)).flatMap((group) => (group.peer ? group.texts : []))
    for (const [name, ask] of Object.entries(guards)) {
      const wrong = []
      for (const command of texts) {
        const call = { tool_name: "Bash", tool_input: { command } }
        const reply = await ask({ hook_event_name: "PreToolUse", session_id: "s", cwd, ...call })
        if (stops(reply) !== (half === "harmful")) wrong.push(command)
      }
      const what = `${name}, ${half === "harmful" ? "missed" : "false alarms"}`
      report(what, wrong.length, `of ${texts.length}`, name === "hookline" ? 0 : undefined)
      for (const command of wrong) console.log(`      ${JSON.stringify(command)}`)
    }
  }
}

export const bench = async (machine) => {
  const peer = installSafetyNet()
  const folder = process.env.BENCH_FOLDER ?? join(repository, ".cache")
  if (folder.startsWith(tmpdir())) {
    console.log(
      "  cc-safety-net lets anything in a temporary folder be deleted. For a fair score, set BENCH_FOLDER to another."
    )
  }
  const home = mkdtempSync(join(folder, "home-"))
  const cwd = join(home, "project")
  mkdirSync(cwd)
  await machine.run("git", ["init", "--quiet"], { cwd })
  machine.write("home/.hookline/policy.yaml", read("policy"))
  const env = { HOME: home, HOOKLINE_HOME: machine.hooklineHome, CLAUDE_PROJECT_DIR: cwd }
  const guards = {
    hookline: (input) => machine.hookline(["hook", "claude"], { input, cwd, env }),
    "cc-safety-net": (input) => machine.run(process.execPath, [peer, "hook", "--coding-cli"], { input, cwd, env })
  }
  await score(guards, cwd).finally(() => rmSync(home, { recursive: true }))
}
