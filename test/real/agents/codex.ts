import { createInterface } from "node:readline"
import { openaiResponses } from "../models/openai-responses.ts"
import { programPath } from "../programs.js"
import type { Driver } from "./driver.ts"

const settingLines = (url: string) => [
  // A bundled name, since Codex offers `apply_patch` only to models that it knows.
  'model="gpt-5.5"',
  'model_provider="mock"',
  `model_providers.mock={name="mock",base_url="${url}/v1",env_key="MOCK_KEY",wire_api="responses"}`,
  "features.code_mode=true",
  "check_for_update_on_startup=false",
  "analytics.enabled=false",
  ...["plugins", "apps", "remote_plugin", "daemon_auto_start"].map((feature) => `features.${feature}=false`)
]

const settings = (url: string) => settingLines(url).flatMap((setting) => ["-c", setting])

/** For the ACP adapter, which takes its settings from the file. */
export const environment = (url: string, machine) => {
  machine.write("home/.codex/config.toml", `${settingLines(url).join("\n")}\n`)
  return { MOCK_KEY: "made-up", CODEX_PATH: programPath("codex"), NO_BROWSER: "1", INITIAL_AGENT_MODE: "read-only" }
}

/** A command for which Codex asks first. */
export const askingShell = (cmd) => ({
  name: "exec_command",
  input: { cmd, sandbox_permissions: "require_escalated", justification: "May I?" }
})

/** The hooks as Codex itself sees them, each with its `key`, `currentHash` and `trustStatus`. */
export const listHooks = async (machine) => {
  const server = machine.run(programPath("codex"), ["app-server", ...settings("http://127.0.0.1:9")], { input: null })
  const send = (message) => server.child.stdin.write(`${JSON.stringify(message)}\n`)
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } })
  let listed = null
  for await (const line of createInterface(server.child.stdout)) {
    const { id, result } = JSON.parse(line)
    if (id === 1) send({ id: 2, method: "hooks/list", params: { cwds: [machine.project] } })
    if (id !== 2) continue
    listed = result.data[0]
    server.child.stdin.end()
  }
  const { stderr } = await server
  if (!listed) throw new Error(`Codex listed no hooks: ${stderr}`)
  return listed
}

/** What the user does with `/hooks`. */
export const approveHooks = async (machine) => {
  const path = "home/.codex/config.toml"
  const approvals = (await listHooks(machine)).hooks
    .filter(({ trustStatus }) => trustStatus === "untrusted")
    .map(({ key, currentHash }) => `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`)
  machine.write(path, (machine.has(path) ? machine.read(path) : "") + approvals.join(""))
}

/** One turn, with the hooks approved or not as they happen to be. */
export const exec: Driver["run"] = (machine, { url, prompt, approve = true, fork }) => {
  const sandbox = ["--sandbox", approve ? "danger-full-access" : "read-only"]
  const args = [
    "exec",
    "--json",
    "--skip-git-repo-check",
    ...sandbox,
    ...settings(url),
    ...(fork ? ["fork", fork] : []),
    prompt
  ]
  return machine.run(programPath("codex"), args, { env: { MOCK_KEY: "made-up" } })
}

export const codex: Driver = {
  id: "codex",
  api: openaiResponses,
  shell: (cmd) => ({ name: "exec_command", input: { cmd } }),
  write: (path, content) => ({
    name: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${path}\n${content.replace(/\n$/, "").replace(/^/gm, "+")}\n*** End Patch\n`
  }),
  // `spawn_agent` returns at once, so a script waits. Hooks see its two inner calls.
  subagent: (script) => ({
    name: "exec",
    input: `// @exec: {"yield_time_ms": 60000}
      const { agent_id } = await tools.multi_agent_v1__spawn_agent({ message: "Do the side task. [[script:${script}]]" })
      await tools.multi_agent_v1__wait_agent({ targets: [agent_id] })`
  }),
  run: async (machine, options) => {
    await approveHooks(machine)
    return exec(machine, options)
  }
}
