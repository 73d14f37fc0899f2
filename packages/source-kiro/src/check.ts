import { type Finding, Host, type HostService, type Place } from "@hookline/core"
import { fieldsOf, recordsOf } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import { isString } from "effect/Predicate"
import { agentFile, hookedAgents, kiroFolder, standaloneFile } from "./locations.ts"

const switchedOff = (host: HostService, place: Place): Effect.Effect<ReadonlyArray<Finding>> => {
  const { path } = standaloneFile(host, place)
  return Effect.map(host.readJson(path), (file) =>
    recordsOf(fieldsOf(file).hooks)
      .filter(({ enabled }) => enabled === false)
      .map(({ trigger }) => ({
        level: "problem",
        message: `The ${trigger} hook in ${path} is switched off.`,
        fix: 'Remove its "enabled": false.'
      }))
  )
}

/** V2 reads no standalone file and runs only the active agent's hooks. A project's agent hides the user's namesake. */
const v2Coverage = (host: HostService, { project }: Place): Effect.Effect<ReadonlyArray<Finding>> =>
  Effect.gen(function* () {
    const user: Place = { scope: "user", project }
    const local: Place = { scope: "project", project }
    const read = yield* host.readJson(host.path.join(kiroFolder(host, user), "settings", "cli.json"))
    const { "chat.defaultAgent": chosen, "chat.agentEngine": engine } = fieldsOf(read)
    const name = isString(chosen) && chosen !== "kiro_default" ? chosen : undefined
    const place = name && (yield* host.exists(agentFile(host, local, name).path)) ? local : user
    const hooked = yield* hookedAgents(host, place)
    if (engine === "v3" || (name && hooked.includes(name))) return []
    const runs = engine === "v2" ? "Kiro's CLI is set to" : "Headless runs of Kiro's CLI, and releases before 3.0, use"
    const install = `\`hookline init --source kiro --kiro-agent ${name ?? "NAME"}${place === local ? " --project" : ""}\``
    const choose = `make ${hooked[0] ?? "it"} "chat.defaultAgent" or pass it with --agent`
    const create = `Run \`kiro-cli agent create NAME --from kiro_default\` and ${install}, then ${choose}.`
    return [
      {
        level: engine === "v2" ? "problem" : "note",
        skipsHeadless: true,
        message: `${runs} the V2 engine, which runs only its agent's hooks, and the default agent has none of hookline's.`,
        fix: name ? `Run ${install}.` : hooked.length > 0 ? `To record them, ${choose}.` : create
      }
    ]
  })

const needsTrust: Finding = {
  level: "note",
  skipsHeadless: true,
  message: "Kiro's CLI loads a project's hooks only in a workspace that you trust.",
  fix: "Start a new session there, and trust the workspace when asked."
}

/** What keeps Kiro from running the installed hooks, or some of its sessions from being recorded. */
export const check = (place: Place): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const trust = place.scope === "project" ? [needsTrust] : []
    return [...(yield* switchedOff(host, place)), ...(yield* v2Coverage(host, place)), ...trust]
  })
