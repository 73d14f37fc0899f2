// What the parts of the walk through a script share.
import { giveUp, mostLevels, type Scope, subshell } from "../command.ts"
import { branch } from "../control.ts"
import type { Block, Node } from "./tree.ts"
import { assign, leave, notKnown, text, type Value } from "./values.ts"

export interface Walk {
  readonly scope: Scope
  readonly evaluate: (node: Node, walk: Walk) => Value
  /** Every block that was met. Until it has run, it has the scope in which it was met. */
  readonly blocks: Map<Block, Scope | undefined>
  readonly running: ReadonlyArray<Block>
  /** How often the loops around are gone through, all in all. */
  readonly rounds: number
}

export const evaluateAll = (nodes: ReadonlyArray<Node>, walk: Walk): Value =>
  nodes.flatMap((node) => walk.evaluate(node, walk))

const mostRounds = 48

/** Goes through a loop once for each item. With too many, one round gets them all. */
export const repeat = (items: Value, walk: Walk, round: (item: Value, walk: Walk) => Value): Value => {
  const each = items.length > 0 && items.length * walk.rounds <= mostRounds
  const rounds = each ? items.map((item) => [{ ...item, inArray: false }]) : [[...notKnown, ...items]]
  return rounds.flatMap((item) => {
    let output: Value = []
    branch(walk.scope, () => {
      output = round(item, { ...walk, rounds: walk.rounds * rounds.length })
    })
    return output
  })
}

/** One of a call's words, worked out. With a name, it is a parameter. */
export interface Argument {
  readonly name?: Value[number] | undefined
  readonly value?: Value | undefined
  readonly splatted?: boolean | undefined
}

interface Declared {
  readonly name: string
  readonly isSwitch: boolean
  readonly fallback?: Node | undefined
}

const declared = (node: Node): Declared => {
  if (node.type === "Assignment") return { ...declared(node.target), fallback: node.value }
  if (node.type !== "Type" || !node.operand) return { name: node.type === "Variable" ? node.name : "", isSwitch: false }
  return { ...declared(node.operand), ...(node.name === "switch" && { isSwitch: true }) }
}

/** Gives a block's parameters their values. Without `args`, nothing is known of the call. */
const bind = (block: Block, args: ReadonlyArray<Argument> | undefined, piped: Value | undefined, walk: Walk): void => {
  const parameters = block.parameters.map(declared)
  const given = new Map<Declared, Value>()
  const rest: Array<Value> = []
  let pending: Declared | undefined
  walk.scope.run.spend((parameters.length * (1 + (args?.length ?? 0))) >> 4)
  for (const { name, value } of args ?? []) {
    const typed = name?.value.slice(1).toLowerCase() ?? ""
    const fitting = name ? parameters.filter((each) => each.name.toLowerCase().startsWith(typed)) : []
    const parameter = name ? (fitting.find((each) => each.name.length === typed.length) ?? fitting[0]) : pending
    if (parameter) given.set(parameter, value ?? text("True"))
    else rest.push(name ? [name, ...(value ?? [])] : (value ?? []))
    pending = value || parameter?.isSwitch ? undefined : parameter
  }
  const isOpen = !args || args.some(({ splatted, value }) => splatted && value === notKnown)
  for (const parameter of parameters) {
    const { name, isSwitch, fallback } = parameter
    const value = given.get(parameter) ?? (isSwitch || isOpen ? undefined : rest.shift())
    const usual = fallback && !value ? walk.evaluate(fallback, walk) : undefined
    assign(name, value ?? (isOpen ? notKnown : (usual ?? (isSwitch ? text("False") : (piped ?? notKnown)))), walk.scope)
  }
  assign("args", args ? rest.flat().map((item) => ({ ...item, inArray: true })) : notKnown, walk.scope)
}

export interface Invocation {
  readonly args?: ReadonlyArray<Argument> | undefined
  /** What `$_` and `$input` are. */
  readonly piped?: Value | undefined
  /** It runs in its caller's scope. */
  readonly inPlace?: boolean | undefined
}

/** Runs a block or a function. One that calls itself is followed once. */
export const invoke = (block: Block, { args, piped, inPlace }: Invocation, walk: Walk): Value => {
  if (walk.running.length > mostLevels) giveUp(walk.scope, `it is nested more than ${mostLevels} deep`)
  if (walk.running.length > mostLevels || walk.running.includes(block)) return notKnown
  walk.blocks.set(block, undefined)
  const scope = inPlace ? walk.scope : subshell(walk.scope)
  const inner = { ...walk, scope, running: [...walk.running, block] }
  if (args || !inPlace) bind(block, args, piped, inner)
  const output = withItem(piped, scope, () => evaluateAll(block.body, inner))
  if (!inPlace) leave(scope, walk.scope)
  return output
}

/** Sets `$_` for some work. The one of a loop around comes back afterwards. */
export const withItem = (item: Value | undefined, scope: Scope, work: () => Value): Value => {
  const names = item ? ["_", "psitem", "input"] : []
  const before = names.map((name) => scope.variables.get(`$${name}`))
  for (const name of names) assign(name, item ?? [], scope)
  const output = work()
  for (const [at, name] of names.entries()) scope.variables.set(`$${name}`, before[at] ?? "none")
  return output
}
