import { existsSync, mkdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect } from "vitest"
import { until } from "./machine.js"
import { claudeCall } from "./payloads.ts"
import { useMachine } from "./use-machine.ts"

const systemProgram = (name) => ["/usr/bin", "/bin"].map((folder) => join(folder, name)).find(existsSync) ?? name

export const policyPath = "home/.hookline/policy.yaml"
export const launcherPath = "home/.hookline/launcher.sh"
export const denying = (program) =>
  `rules: [{ id: no-${program}, match: { command: ${program} }, action: deny, reason: "Not é." }]\n`
export const forbidden = claudeCall("forbidden --now")
export const toldIn = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput ?? {}

/** A machine with an agent's hooks and a policy. */
export const setUp = async (policy = denying("forbidden"), agent = "claude", machine = useMachine()) => {
  const commands = await machine.install(agent)
  if (policy) machine.write(policyPath, policy)
  const fire = (payload = forbidden, options?) => machine.fire(commands[payload.hook_event_name], payload, options)
  const started = () => until(() => machine.daemonPid() && !machine.has("home/.hookline/daemon.starting"), "the daemon")
  return {
    machine,
    commands,
    fire,
    started,
    warm: () => machine.fire(commands.PreToolUse, "").then(started),
    /** Leaves the launcher these programs and no others. */
    restrictTools: (...names) => {
      const tools = join(machine.root, "tools")
      mkdirSync(tools)
      for (const name of names) symlinkSync(systemProgram(name), join(tools, name))
      machine.write(launcherPath, machine.read(launcherPath).replace(/^PATH=.*/gm, `PATH=${tools}`))
    },
    expectDenials: async (replies) => {
      for (const reply of replies) {
        expect(reply).toMatchObject({ status: 0, stderr: "" })
        expect(toldIn(reply)).toMatchObject({
          permissionDecision: "deny",
          permissionDecisionReason: expect.stringContaining("Not é.")
        })
      }
      const denied = {
        tool: { outcome: "denied" },
        decision: { action: "deny", applied: "deny", rule: "no-forbidden" }
      }
      expect(await machine.json("list")).toMatchObject(replies.map(() => denied))
      expect((await machine.json("export")).filter(({ type }) => type === "decision.made")).toHaveLength(replies.length)
    }
  }
}
