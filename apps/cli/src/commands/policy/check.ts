import { Registry } from "@hookline/core"
import { effectsOf, flawsIn, layerFindings, type PolicyLayer } from "@hookline/policy"
import {
  agentsOf,
  checkLenders,
  checkUnreadFiles,
  checkWaits,
  listHooks,
  openPolicy,
  surveyCommands
} from "@hookline/standard"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../../command.ts"
import { Failure } from "../../errors.ts"
import { flag, jsonFlag } from "../../flags.ts"
import { plural } from "../../output/format.ts"
import { renderHooks } from "../../output/hooks.ts"
import { print, printJson, say } from "../../output/print.ts"
import { renderFinding } from "../../output/setup.ts"
import { paintOutcome, style } from "../../output/style.ts"
import { table } from "../../output/table.ts"
import { inert, shortPath } from "../../output/text.ts"
import { failIfFlawed, fileArgument, noPolicy, strictFlag } from "./shared.ts"

const describe = (layer: PolicyLayer, agents: ReadonlyArray<string> | undefined) => {
  const { name, path, fileHash, trusted, withheld, audit, pausedUntil, rules } = layer
  const problems = [...layer.problems, ...flawsIn(layer, agents)]
  return {
    ...{ layer: name, file: path, hash: fileHash, ok: problems.length === 0 },
    ...{ problems, trusted, withheld, audit, pausedUntil },
    rules: rules.map((rule) => ({ id: rule.id, preset: rule.preset, effects: effectsOf(rule) }))
  }
}

const show = (layer: PolicyLayer, listRules: boolean, agents: ReadonlyArray<string> | undefined) =>
  Effect.gen(function* () {
    const { ok, problems, rules } = describe(layer, agents)
    const title = `${inert(shortPath(layer.path))} (${layer.name})`
    const findings = layerFindings([layer], agents).map(renderFinding)
    if (!ok) return yield* say([`${title}: ${plural(problems.length, "problem")}`, ...findings].join("\n"))
    yield* print(
      [
        `${style.green("✓")} ${title}: ${plural(rules.length, "rule")}${style.dim(`, hash ${layer.fileHash?.slice(0, 12)}`)}`,
        ...findings
      ].join("\n")
    )
    if (!listRules || rules.length === 0) return
    const lines = table(rules, [
      { title: "rule", cell: ({ id }) => id },
      { title: "does", cell: ({ effects }) => effects.join(", "), paint: paintOutcome },
      { title: "preset", cell: ({ preset = "" }) => preset, paint: style.dim }
    ])
    yield* print(lines.replace(/^/gm, "  "))
  })

export const check: CliCommand = defineCommand(
  {
    name: "check",
    summary: "Check the policies that apply here, or one file",
    examples: ["hookline policy check", "hookline policy check --rules", "hookline policy check draft.yaml --json"]
  },
  { file: fileArgument, rules: flag("rules", "List the rules in force"), strict: strictFlag, json: jsonFlag },
  ({ file, rules, strict, json }) =>
    Effect.gen(function* () {
      const policy = yield* openPolicy(file)
      const { layers, agents } = policy
      const survey = yield* surveyCommands(layers)
      const [hooks, lenders] = [listHooks(survey), yield* checkLenders(survey)]
      const hooksOf = ({ hooksFrom }: PolicyLayer) =>
        hooksFrom.length > 0 && { hooks: hooks.filter(({ agent }) => hooksFrom.includes(agent)) }
      yield* json
        ? printJson(layers.map((layer) => ({ ...describe(layer, agents), ...hooksOf(layer) })))
        : Effect.forEach(layers, (layer) => show(layer, rules, agents))
      if (!json && survey.lent.length > 0) yield* print(renderHooks(hooks))
      const installed = file === undefined ? agentsOf((yield* Registry).plugins) : []
      const waits = yield* Effect.forEach(installed, (agent) => checkWaits(agent, survey))
      const unread = file === undefined ? yield* checkUnreadFiles(process.cwd()) : []
      yield* Effect.forEach([...lenders, ...waits.flat(), ...unread], (finding) => say(renderFinding(finding)))
      if (layers.length === 0) yield* say(noPolicy)
      yield* failIfFlawed(policy, strict)
      if (lenders.some(({ level }) => level === "problem") || (strict && hooks.some(({ state }) => state === "broken")))
        return yield* new Failure({ message: "" })
    })
)
