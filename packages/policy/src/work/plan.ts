// From the rules that match an event to the commands that it calls for. Nothing is run here.
import { describeTool, type Event } from "@hookline/core"
import type { Planner, Task, Work } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { shownPath } from "../explain.ts"
import { type Hit, isBinding, type Judgement, judgeCall } from "../judge.ts"
import type { PolicyLayer } from "../layers/layers.ts"
import { type Call, callOf } from "../match/call.ts"
import { clausesFor } from "../match/rule.ts"
import { actsOnTurns, type LayerRule, needsWork } from "../rule.ts"
import { filesOf } from "./files.ts"
import { scriptOf } from "./script.ts"
import { timeoutOf } from "./timeout.ts"

const keyOf = ({ path }: PolicyLayer, { id }: LayerRule): string => hashOf(path, id)

const taskOf = (layer: PolicyLayer, rule: LayerRule, { place }: Call): Task => ({
  rule: rule.id,
  key: keyOf(layer, rule),
  command: rule.run ? { text: rule.run, script: scriptOf(rule.run) ?? rule.run } : undefined,
  folder: shownPath(layer.root ?? place.project),
  files: [],
  reason: rule.keep_working ?? rule.reason,
  timeoutMs: timeoutOf(rule) ?? 0,
  attempts: rule.run ? (rule.attempts ?? 3) : 1,
  action: rule.action === "allow" ? "pass" : (rule.action ?? "deny"),
  givesOutput: rule.output === "context",
  background: rule.background === true,
  isBinding: isBinding(layer)
})

/** A call that only might be the command's business is treated no worse than one that cannot be judged. */
const inDoubt = (task: Task, { layer: { onOpaque }, matches }: Hit): Task =>
  matches.length > 0 || task.action === "pass"
    ? task
    : {
        ...task,
        action: onOpaque === "deny" ? task.action : onOpaque,
        reason:
          "hookline cannot tell whether this call is one that a failing check is about. Write it out with plain names."
      }

/** Undefined where the command wants files and there are none: most formatters would then take the whole project. */
const withFiles = (task: Task, hit: Hit, call: Call): Task | undefined => {
  if (task.command?.script === task.command?.text) return task
  const files = filesOf(hit, call)
  return files.length > 0 ? { ...task, files } : undefined
}

/** What a turn has changed is judged as one edit, so that `path` and `except` mean what they do for a call. */
const afterChanges = (layer: PolicyLayer, rule: LayerRule, turn: Call, paths: ReadonlyArray<string>) =>
  Effect.gen(function* () {
    const task = taskOf(layer, rule, turn)
    const tool = describeTool({ name: "", kind: "edit", input: undefined, cwd: turn.event.cwd, paths })
    const call = callOf({ ...turn.event, tool }, turn.place, turn.checkoutOf)
    const [hit] = paths.length > 0 ? (yield* judgeCall([{ ...layer, rules: [rule] }], call)).hits : []
    // Among more files than can be matched in time, one may well fit.
    const due = hit ? withFiles(task, hit, call) : call.opaque() && task.command?.script === rule.run && task
    return due ? { ...due, hasChanged: true } : { ...task, hasChanged: false }
  })

const isFailedEdit = ({ type, tool }: Event): boolean =>
  type === "tool.finished" && (tool?.kind === "edit" || tool?.kind === "delete") && tool.outcome === "failed"

/** The commands that an event calls for, in the order of the layers and of their files. */
export const workFor = (
  layers: ReadonlyArray<PolicyLayer>,
  { hits, call }: Judgement,
  changed: Planner["changed"] = {}
): Effect.Effect<Work> =>
  Effect.gen(function* () {
    const { event } = call
    const live = layers.filter(({ audit }) => !audit)
    const rules = live.flatMap((layer) =>
      layer.rules.flatMap((rule) => (needsWork(rule) && rule.mode !== "audit" ? { layer, rule } : []))
    )
    const tasks: Array<Task | undefined> = []
    for (const { layer, rule } of isFailedEdit(event) ? [] : rules) {
      const hit = hits.find((each) => each.layer === layer && each.rule === rule)
      if (hit) tasks.push(rule.run ? withFiles(inDoubt(taskOf(layer, rule, call), hit), hit, call) : undefined)
      else if (event.type === "turn.ended" && clausesFor(rule, event).some(({ path }) => path))
        tasks.push(yield* afterChanges(layer, rule, call, changed[keyOf(layer, rule)] ?? []))
    }
    const closed = layers.filter(({ onError }) => onError === "deny")
    return {
      tasks: tasks.filter((task) => task !== undefined),
      hooksFrom: [...new Set(live.flatMap(({ commands, hooksFrom }) => (commands === "allowed" ? hooksFrom : [])))],
      root: shownPath(call.place.project),
      followsTurns: rules.some(({ rule }) => actsOnTurns(rule)),
      onError: closed.some(isBinding) ? "binding" : closed.length > 0 ? "deny" : "pass"
    }
  })
