// A command gets the agent's environment. hookline's own Node must not: an agent's options could break it, or slow its start.
import { readFileSync } from "node:fs"
import { unlessThrown } from "@hookline/core/support"

const nodeVariables = ["NODE_OPTIONS", "NODE_EXTRA_CA_CERTS"]
const keptAs = (name: string): string => `HOOKLINE_KEPT_${name}`

/** This process's variables for another Node, with those set aside as the launcher does it. */
export const keepingNodeVariables = (): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(process.env).map(([name, value]) => [nodeVariables.includes(name) ? keptAs(name) : name, value])
  )

/** Puts back what was set aside. */
export const restoreVariables = (): void => {
  for (const name of nodeVariables) {
    if (process.env[keptAs(name)]) process.env[name] = process.env[keptAs(name)]
    delete process.env[keptAs(name)]
  }
}

/** The launcher has made its own mask private, and cannot read the old one without a fork. Only Linux shows a process's. */
export const restoreMask = (agentPid: string): void => {
  const status = unlessThrown(() => readFileSync(`/proc/${agentPid}/status`, "utf8"))
  process.umask(Number.parseInt(/^Umask:\s*(\d+)/m.exec(status ?? "")?.[1] ?? "022", 8))
}
