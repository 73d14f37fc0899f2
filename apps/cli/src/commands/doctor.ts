import type { Diagnosis } from "@hookline/hook-runtime"
import { type AgentHealth, allFindings, examine, type Health, repairAll, toReport } from "@hookline/standard"
import * as Effect from "effect/Effect"
import { bundle } from "../bundle.ts"
import { type CliCommand, defineCommand } from "../command.ts"
import { Failure } from "../errors.ts"
import { agentsNamed, flag, jsonFlag, sourcesFlag } from "../flags.ts"
import { localTime, plural } from "../output/format.ts"
import { print, printJson, say } from "../output/print.ts"
import { renderFinding } from "../output/setup.ts"
import { style } from "../output/style.ts"
import { inert, oneLine, shortPath } from "../output/text.ts"

const problemsIn = (findings: ReadonlyArray<Diagnosis>) => findings.filter(({ level }) => level === "problem")

const good = (text: string): string => `  ${style.green("✓")} ${inert(text)}`

const renderAgent = ({ name, files, mcpFiles, lastEvent, findings }: AgentHealth): string => {
  const works = files.length > 0 && problemsIn(findings).length === 0
  const seen = lastEvent
    ? `Last event: ${oneLine(lastEvent.type)} at ${localTime(lastEvent.time)}`
    : "No event seen yet."
  return [
    style.bold(name),
    ...(works ? [good(`The hooks in ${files.map(shortPath).join(" and ")} recorded a test payload.`)] : []),
    ...mcpFiles.map((file) => good(`The MCP server is in ${shortPath(file)}.`)),
    ...findings.map(renderFinding),
    ...(files.length > 0 || lastEvent ? [`    ${style.dim(seen)}`] : [])
  ].join("\n")
}

const render = ({ home, findings, agents }: Health): string => {
  const isHere = ({ found, files, findings: own }: AgentHealth) => found || files.length > 0 || own.length > 0
  const absent = agents.filter((agent) => !isHere(agent)).map(({ name }) => name)
  const well = problemsIn(findings).length === 0 ? [good("The launcher, the settings and the store work.")] : []
  return [
    [`${style.bold("hookline")} ${inert(shortPath(home))}`, ...well, ...findings.map(renderFinding)].join("\n"),
    ...agents.filter(isHere).map(renderAgent),
    ...(absent.length > 0 ? [style.dim(`Not found: ${absent.join(", ")}`)] : [])
  ].join("\n\n")
}

export const doctor: CliCommand = defineCommand(
  {
    name: "doctor",
    summary: "Check that hooks really record, and say how to fix what does not",
    details: "It runs each agent's installed command with a test payload. The exit code is 1 if anything is wrong.",
    examples: ["hookline doctor", "hookline doctor --fix"]
  },
  { sources: sourcesFlag("Only this agent"), fix: flag("fix", "Apply the fixes that are safe"), json: jsonFlag },
  ({ sources, fix, json }) =>
    Effect.gen(function* () {
      const check = examine(yield* agentsNamed(sources), bundle)
      if (fix) yield* Effect.forEach(yield* repairAll(yield* check), say)
      const health = yield* check
      const problems = problemsIn(allFindings(health))
      yield* json ? printJson(toReport(health)) : print(render(health))
      const hint = problems.some(({ repair }) => repair) ? " `hookline doctor --fix` applies the safe fixes." : ""
      if (problems.length > 0) return yield* new Failure({ message: `${plural(problems.length, "problem")}.${hint}` })
    })
)
