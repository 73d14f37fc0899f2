// What a hook's events call for, from the policies' rules and from other agents' hooks. Nothing is run here.
import {
  type Decision,
  type Envelope,
  type Event,
  type GuardContext,
  Host,
  pass,
  Registry,
  type TranslatorService
} from "@hookline/core"
import { type CommandHook, combineDecisions, type HookInput, type Task, type Work } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import { contextFor } from "../decide/context.ts"
import type { DecideContext } from "../decide/guards.ts"
import { type LentHooks, lentHooks, permittedHooks } from "./borrowed.ts"
import { addNote, readProgress } from "./notes.ts"
import { isAwaited, isOccasion } from "./occasions.ts"
import { afterFault, ruleMark } from "./verdicts.ts"

/** Another agent's hook that matches an event. */
export interface BorrowedHook {
  readonly agent: string
  readonly hook: CommandHook
  readonly inputs: ReadonlyArray<HookInput>
}

/** All that is to be run for one event, as plain data. */
export interface Plan extends Pick<Work, "tasks" | "root" | "onError"> {
  /** The event's place among the payload's. */
  readonly index: number
  /** For a call that is rewritten, its final form. */
  readonly event: Event
  /** The installed hook that brought it. */
  readonly lane: string
  readonly hooks: ReadonlyArray<BorrowedHook>
  readonly isAwaited: boolean
  readonly canAsk: boolean
}

/** What a policy wanted for an event, or for its rewritten form. */
export interface Wish {
  readonly index: number
  readonly event: Event
  readonly work: Work
}

/** One delivery of a hook. */
export interface Delivery {
  readonly sender: TranslatorService
  readonly envelope: Envelope
  readonly context: GuardContext
}

/** Some agents report the demand to keep working as a prompt. */
const isOurDemand = (runs: string, event: Event): boolean =>
  event.type === "prompt.submitted" && event.text?.includes(ruleMark) === true && readProgress(runs, event).isSentBack

const follow = (runs: string, event: Event, { followsTurns, hooksFrom }: Work, now: number): void => {
  const { type, tool } = event
  if (type === "prompt.submitted" && (followsTurns || hooksFrom.length > 0)) addNote(runs, event, { is: "prompt" }, now)
  const isEdit =
    type === "tool.finished" && (tool.kind === "edit" || tool.kind === "delete") && tool.outcome !== "failed"
  if (isEdit && followsTurns && tool.paths) addNote(runs, event, { is: "edit", paths: tool.paths }, now)
}

const distrustNotice = ({ agent, trust }: LentHooks, { type }: Event): ReadonlyArray<Decision> => {
  if (trust === "trusted" || (type !== "session.started" && !(trust === "changed" && type === "prompt.submitted")))
    return []
  const state = trust === "changed" ? "have changed since they were trusted" : "are not trusted"
  return [
    {
      ...pass,
      notice: `hookline: This project's hooks for ${agent} ${state}, so they do not run here. \`hookline trust\` shows them.`
    }
  ]
}

const borrowedFor = ({ sender, envelope, context }: Delivery, event: Event, { hooksFrom, root }: Work) =>
  Effect.gen(function* () {
    const lenders = hooksFrom.filter((agent) => agent !== sender.agent)
    const installer = (yield* Registry).plugins.find(({ id }) => id === sender.agent)?.installer
    const native = lenders.length > 0 && installer?.borrowedFiles ? yield* installer.borrowedFiles(root) : []
    const { touches = () => ({ commands: [], paths: [] }) } = yield* contextFor(event, context)
    const [hooks, notices] = [new Map<string, BorrowedHook>(), [] as Array<Decision>]
    for (const lent of yield* lentHooks(lenders, root)) {
      const isOurs = ({ file }: CommandHook) => !native.includes(file)
      if (lent.hooks.some((hook) => hook.isFromProject && isOurs(hook))) notices.push(...distrustNotice(lent, event))
      // A command that is listed twice runs once, and not at all if the agent runs one of the two itself.
      const matching = (candidates: ReadonlyArray<CommandHook>) =>
        candidates.flatMap((hook) => {
          const inputs = lent.dialect.inputsFor(hook, { event, project: root, touches })
          const key = hashOf(lent.agent, hook.event, hook.command, hook.args, hook.dataFolder)
          return inputs.length > 0 ? { key, hook, inputs } : []
        })
      const taken = matching(lent.hooks.filter((hook) => !isOurs(hook))).map(({ key }) => key)
      for (const { key, hook, inputs } of matching(permittedHooks(lent)).filter(({ key }) => !taken.includes(key))) {
        const all = [...(hooks.get(key)?.inputs ?? []), ...inputs]
        hooks.set(key, {
          agent: lent.agent,
          hook,
          inputs: [...new Map(all.map((input) => [input.stdin, input])).values()]
        })
      }
    }
    return { hooks: [...hooks.values()], notices }
  }).pipe(Effect.updateService(Host, (host) => ({ ...host, env: { ...host.env, ...envelope.env } })))

/** What holds if the process that should run a plan never answers. */
export const withoutAnswer = ({ event, tasks, hooks, onError, isAwaited }: Plan): Decision => {
  const rules = [
    ...tasks.filter(({ background }) => !background),
    ...hooks.flatMap(({ hook }) => (hook.background ? [] : { rule: hook.name }))
  ]
  const rule = isAwaited && event.type !== "turn.ended" ? rules[0]?.rule : undefined
  return rule ? afterFault(event, rule, "gave no result", onError) : pass
}

/** A borrowed hook rewrites a call after the rules' commands have run. One that guards the new form must see it first. */
const refusalOfUnseen = (wishes: ReadonlyArray<Wish>, { event, work }: Wish): ReadonlyArray<Decision> => {
  const seen = wishes.flatMap((wish) => (wish.event === event ? [] : wish.work.tasks.map(({ key }) => key)))
  const isUnseen = ({ key, action, background }: Task) => action !== "pass" && !background && !seen.includes(key)
  const { rule } = work.tasks.find(isUnseen) ?? {}
  const instead = event.tool?.command ?? JSON.stringify(event.tool?.input)
  const reason = `A hook changes this call into one that must be checked. Use this instead: ${instead} ${ruleMark}${rule})`
  return rule ? [{ action: "deny", rule, reason }] : []
}

/** What a payload's events call for. */
export interface Planned {
  /** None once they have been carried out. */
  readonly plans: ReadonlyArray<Plan>
  /** What the user should hear, and the refusal of a call that a guard has not seen. */
  readonly told: Decision
  /** What holds if they never are. */
  readonly fallback: Decision
}

/** Also notes the prompts and edits of which a later turn's end must know. */
export const planFor = (
  delivery: Delivery,
  wishes: ReadonlyArray<Wish>,
  results: Readonly<Record<number, Decision>> | undefined
): Effect.Effect<Planned, never, DecideContext> =>
  Effect.gen(function* () {
    const [{ sender, envelope }, { runs }, clock] = [delivery, yield* Home, yield* Effect.clock]
    const [plans, told] = [[] as Array<Plan>, [] as Array<Decision>]
    const applied = (decision: Decision) => sender.reply(envelope, decision).applied
    const hasRun = results !== undefined
    for (const last of new Map(wishes.map((wish) => [wish.index, wish])).values()) {
      const { index, event, work } = last
      if (!isOccasion(event) || isOurDemand(runs, event)) continue
      if (results?.[index]?.input)
        told.push(
          ...refusalOfUnseen(
            wishes.filter((wish) => wish.index === index),
            last
          )
        )
      if (!hasRun) follow(runs, event, work, clock.unsafeCurrentTimeMillis())
      const wanted = wishes.flatMap((wish): ReadonlyArray<Task> => (wish.index === index ? wish.work.tasks : []))
      const tasks = [...new Map(wanted.map((task) => [task.key, task])).values()]
      const { hooks = [], notices = [] } = work.hooksFrom.length > 0 ? yield* borrowedFor(delivery, event, work) : {}
      told.push(...notices)
      if (hasRun || tasks.length + hooks.length === 0) continue
      plans.push({
        ...{ index, event, tasks, hooks, root: work.root, onError: work.onError },
        lane: [envelope.agent, envelope.scope, envelope.event, event.merge?.channel].join(),
        isAwaited: isAwaited(event.type, applied({ ...pass, keepWorking: "?" }).keepWorking !== undefined),
        canAsk: applied({ action: "ask" }).action !== "pass"
      })
    }
    return { plans, told: combineDecisions(told), fallback: combineDecisions(plans.map(withoutAnswer)) }
  })
