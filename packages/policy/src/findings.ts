import { type Event, type Finding, isCallRequest } from "@hookline/core"
import { fitsWildcard, suggest } from "@hookline/core/support"
import type { PlacedFlaw } from "./format/read.ts"
import type { PolicyLayer } from "./layers/layers.ts"

const problemsOf = ({ path, problems, unusable }: PolicyLayer): ReadonlyArray<Finding> =>
  problems.map(({ line, column, message, suggestion }, index) => {
    const effect = unusable ? " None of this file's rules is in force." : " The last good version stays in force."
    return {
      level: "problem",
      message: `${path}:${line}:${column}: ${message}${index === problems.length - 1 ? effect : ""}`,
      fix: suggestion ?? "Correct it, then run `hookline policy check`."
    }
  })

const agentFix = (name: string, agents: ReadonlyArray<string>): string => {
  const named = agents.find((id) =>
    name
      .toLowerCase()
      .split(/[^a-z\d]+/)
      .includes(id)
  )
  return suggest(named ?? name, agents)
}

/** What in a layer can never match. Without the ids of the `agents`, any id may be one. */
export const flawsIn = ({ flaws }: PolicyLayer, agents?: ReadonlyArray<string>): ReadonlyArray<PlacedFlaw> =>
  flaws.flatMap(({ agent, ...problem }) => {
    if (agent === undefined) return problem
    if (!agents || agents.some((id) => fitsWildcard(agent.toLowerCase(), id.toLowerCase()))) return []
    return { ...problem, message: `No agent has the id "${agent}".`, suggestion: agentFix(agent, agents) }
  })

const flawsOf = (layer: PolicyLayer, agents: ReadonlyArray<string> | undefined): ReadonlyArray<Finding> =>
  flawsIn(layer, agents).map(({ line, column, message, suggestion, isMisread }) => ({
    level: "problem",
    message: `${layer.path}:${line}:${column}: ${message} ${isMisread ? "A pattern with it cannot match" : "This can never match"}; the rest of the file is in force.`,
    fix: suggestion ?? "Correct it, then run `hookline policy check`."
  }))

const notesOf = ({
  name,
  path,
  twin,
  withheld,
  hasLapsed,
  audit,
  pausedUntil
}: PolicyLayer): ReadonlyArray<Finding> => {
  const notes: Array<Finding> = []
  if (twin) {
    const message = `${twin} and ${path} both exist. Each is judged alone, and the stricter verdict wins.`
    notes.push({ level: "problem", message, fix: "Move the rules into one of them, and delete the other." })
  }
  if (withheld.length > 0 && name === "team") {
    const message = `This machine does not let the team's policy run commands. Not in force: ${withheld.join(", ")}.`
    notes.push({ level: "note", message, fix: 'To let it, run "hookline trust --team".' })
  } else if (withheld.length > 0) {
    const message = `${path} ${hasLapsed ? "has changed since it was" : "is not"} trusted, so it can only deny or ask. Not in force: ${withheld.join(", ")}.`
    notes.push({ level: "note", message, fix: 'Read it, then run "hookline trust" in its folder.' })
  }
  if (pausedUntil) {
    const message = `${path} is paused until ${pausedUntil.toLocaleString()}.`
    notes.push({ level: "note", message, fix: 'Run "hookline pause --off" to resume now.' })
  } else if (audit) notes.push({ level: "note", message: `${path} is in audit mode: it records and does not enforce.` })
  return notes
}

/** What is broken, untrusted or paused in some layers. Given the ids of the agents, it also names rules for others. */
export const layerFindings = (
  layers: ReadonlyArray<PolicyLayer>,
  agents?: ReadonlyArray<string>
): ReadonlyArray<Finding> =>
  layers.flatMap((layer) => [...problemsOf(layer), ...flawsOf(layer, agents), ...notesOf(layer)])

/** A sentence for each file that does not do what its author thinks. It quotes nothing, since a model may read it. */
export const layerWarnings = (
  layers: ReadonlyArray<PolicyLayer>,
  agents?: ReadonlyArray<string>
): ReadonlyArray<string> =>
  layers.flatMap((layer) => {
    const [{ path, problems, unusable }, [flaw]] = [layer, flawsIn(layer, agents)]
    if (!problems[0] && !flaw) return []
    const effect = unusable
      ? "none of its rules is in force"
      : problems[0]
        ? "its last good version is in force"
        : `a rule ${flaw?.isMisread ? "may be misread" : "can never match"}`
    return `${path} has a problem on line ${(problems[0] ?? flaw)?.line}, so ${effect}. Run \`hookline policy check\`.`
  })

/** Commands that used to run are missed at every prompt. Those that never did are mentioned when a session starts. */
const idleCommands = ({ name, path, commands, hasLapsed }: PolicyLayer, { type }: Event): ReadonlyArray<string> => {
  if (name !== "project" || commands !== "withheld") return []
  if (type !== "session.started" && !(hasLapsed && type === "prompt.submitted")) return []
  const state = hasLapsed ? "has changed since it was trusted" : "is not trusted"
  return [`${path} ${state}, so its commands do not run. \`hookline trust\` shows them.`]
}

/** What the user should hear in the agent: at each prompt, and at each call too while a whole file is out of force. */
export const noticeAbout = (
  layers: ReadonlyArray<PolicyLayer>,
  event: Event,
  agents?: ReadonlyArray<string>
): string | undefined => {
  const isStart = event.type === "session.started" || event.type === "prompt.submitted"
  const told = layers.filter(({ unusable }) => isStart || (unusable && isCallRequest(event)))
  const warnings = [...layerWarnings(told, agents), ...told.flatMap((layer) => idleCommands(layer, event))]
  return warnings.length > 0 ? `hookline: ${warnings.join(" ")}` : undefined
}
