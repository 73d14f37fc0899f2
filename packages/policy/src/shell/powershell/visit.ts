// Walks a PowerShell script in the order in which it would run, and works out the values that its text gives away.
import { type Command, giveUp, isComputed, type Scope, subshell, unknown, type Word } from "../command.ts"
import { branch, visitChain } from "../control.ts"
import { redirectsOf, runCall, type Stage } from "./calls.ts"
import { callMethod, callStatic, property } from "./members.ts"
import { narrowed, testsIn } from "./narrowing.ts"
import { parsePowerShell } from "./parse.ts"
import type { Assignment, Block, Clause, Member, Node, Operation } from "./tree.ts"
import { assign, notKnown, paidFor, stored, sum, tableOf, text, textOf, type Value, variable } from "./values.ts"
import { evaluateAll, invoke, repeat, type Walk, withItem } from "./walk.ts"

/** As a word, a block is empty: what it runs is followed on its own. */
const meet = (block: Block, { blocks, scope }: Walk): Value => {
  if (!blocks.has(block)) blocks.set(block, subshell(scope))
  return [{ value: "{}", block }]
}

const parsed = (source: Word, scope: Scope): Block => {
  const { script, error } = parsePowerShell(source)
  if (error) giveUp(scope, `it cannot be parsed: ${error}`)
  return script
}

const operate = ({ operators, operands }: Operation, walk: Walk): Value => {
  const [first = [], ...rest] = operands.map((each) => evaluate(each, walk))
  const [second = []] = rest
  if (rest.length === 0)
    return /^\d+$/.test(textOf(first)) && operators[0] === "-" ? text(`-${textOf(first)}`) : notKnown
  if (operators.every((each) => each === "+"))
    return rest.reduce((left, right) => paidFor(sum(left, right), walk.scope), first)
  if (rest.length > 1) return notKnown
  walk.scope.run.spend(operators[0] === "-join" ? (first.length * textOf(second).length) >> 6 : 0)
  if (operators[0] === "-join") return text(textOf(first, textOf(second)))
  if (operators[0] !== "-f") return notKnown
  const put = (_: string, at: string) => textOf(paidFor(second.slice(Number(at), Number(at) + 1), walk.scope))
  return text(textOf(first).replace(/\{(\d+)[^{}]*\}/g, put))
}

const store = (target: Node, value: Value, walk: Walk): void => {
  if (target.type === "Variable") assign(target.name, value, walk.scope)
  else if (target.type === "Type" && target.operand) store(target.operand, value, walk)
  else if (target.type === "List") for (const each of target.items) store(each, notKnown, walk)
  else if (target.type === "Member") {
    const table = evaluate(target.target, walk)[0]?.table
    const key = textOf(evaluate(target.name, walk)).toLowerCase()
    const changed = table && !isComputed(key) ? tableOf(new Map(table).set(key, value)) : notKnown
    // Setting a property of a file leaves its path as it is.
    if (table || /^\d|\uE000/.test(key)) store(target.target, paidFor(changed, walk.scope), walk)
  }
}

const runAssignment = ({ target, operator, value }: Assignment, walk: Walk): Value => {
  const given = evaluate(value, walk)
  const result = operator === "=" ? given : operator === "+=" ? sum(evaluate(target, walk), given) : notKnown
  store(target, paidFor(result, walk.scope), walk)
  return []
}

/** `[Convert]::ToBase64String([Text.Encoding]::Unicode.GetBytes(…))` is how text is made for `-EncodedCommand`. */
const isUnicode = (node: Node): boolean =>
  node.type === "Member" &&
  node.target.type === "Type" &&
  node.name.type === "Text" &&
  /^unicode$/i.test(node.name.value)

const callMember = (node: Member, walk: Walk): Value => {
  const { scope } = walk
  const target = evaluate(node.target, walk)
  const name = textOf(evaluate(node.name, walk)).toLowerCase()
  if (!node.args) return property(target, name)
  const args = node.args.map((each) => evaluate(each, walk))
  const [first = [], second = notKnown] = args
  const type = node.target.type === "Type" ? node.target.name : undefined
  if (type === "scriptblock" && name === "create")
    return meet(parsed({ value: textOf(paidFor(first, scope)) }, scope), walk)
  if (type === "convert" && name === "tobase64string") return first[0]?.table?.get("base64") ?? notKnown
  if (type) return callStatic(type, name, args, scope)
  if (name === "getbytes" && isUnicode(node.target) && !isComputed(textOf(first))) {
    return tableOf(new Map([["base64", text(Buffer.from(textOf(first), "utf16le").toString("base64"))]]))
  }
  if (target[0]?.block && name.startsWith("invoke"))
    return invoke(target[0].block, { args: args.map((value) => ({ value })) }, walk)
  const block = first[0]?.block
  if (block && (name === "foreach" || name === "where")) {
    const output = repeat(target, walk, (piped, inner) => invoke(block, { piped, inPlace: true }, inner))
    return name === "where" ? narrowed(target, testsIn([block])) : output
  }
  if (node.target.type === "Variable" && /^(add|insert|remove|clear)/.test(name)) {
    const added = name === "add" && target[0]?.table && tableOf(new Map([[textOf(first).toLowerCase(), second]]))
    store(node.target, added ? paidFor(sum(target, added), scope) : notKnown, walk)
  }
  return callMethod(target, name, args, scope)
}

/** Within an `if` that tests the file of a listing, it stands for only some of the files. */
const runIf = ({ head, body }: Clause, walk: Walk): void => {
  const { scope } = walk
  const tests = testsIn(head)
  const tested = [...new Set(tests.map((test) => test.variable))].filter((name) => stored(name, scope)?.[0]?.isFile)
  const before = new Map(tested.map((name) => [`$${name}`, scope.variables.get(`$${name}`) ?? unknown]))
  const narrow = (name: string) =>
    narrowed(
      variable(name, scope),
      tests.filter((test) => test.variable === name)
    )
  for (const name of tested) assign(name, narrow(name), scope)
  const during = new Map([...before.keys()].map((key) => [key, scope.variables.get(key)]))
  branch(scope, () => evaluateAll(body, walk))
  for (const [key, place] of before) if (scope.variables.get(key) === during.get(key)) scope.variables.set(key, place)
}

const runClause = (clause: Clause, walk: Walk): Value => {
  const { keyword, variable: name, head, body } = clause
  const { scope } = walk
  const given = evaluateAll(head, walk)
  if (/^(try|finally|begin|process|end)$/.test(keyword)) return evaluateAll(body, walk)
  if (name !== undefined) {
    return repeat(given, walk, (item, inner) => {
      assign(name, item, scope)
      return evaluateAll(body, inner)
    })
  }
  if (keyword === "if" || keyword === "elseif") runIf(clause, walk)
  else if (keyword === "switch") {
    const blocks = evaluateAll(body, walk).flatMap(({ block }) => block ?? [])
    const piped = narrowed(given, [{ variable: "_", names: [] }])
    for (const block of blocks) branch(scope, () => invoke(block, { piped, inPlace: true }, walk))
  } else branch(scope, () => withItem(keyword === "catch" ? notKnown : undefined, scope, () => evaluateAll(body, walk)))
  return notKnown
}

const runStage = (node: Node, input: Stage | undefined, walk: Walk): Stage => {
  const { scope } = walk
  if (node.type === "Command") return runCall(node, input, walk)
  const output = evaluate(node.type === "Redirected" ? node.value : node, walk)
  const redirects = node.type === "Redirected" ? redirectsOf(node.redirections, walk) : []
  const bare: Command = {
    program: "",
    name: { value: "" },
    args: [],
    redirects,
    folders: scope.folders,
    powershell: true
  }
  if (redirects.length > 0) scope.run.start(bare, scope)
  return { output, command: { ...bare, program: "write-output", args: [{ value: textOf(output, "\n") }] } }
}

const keepsValue = /^(string|array|object|ordered|hashtable|pscustomobject|scriptblock|collections\.)/

const evaluate = (node: Node, walk: Walk): Value => {
  const { scope } = walk
  scope.run.spend(1)
  if (!/^(Text|Command|Pipeline|Chain|List|Redirected)$/.test(node.type)) scope.run.analysis.literal = false
  switch (node.type) {
    case "Text":
      return [{ value: node.value, at: node.at }]
    case "Template": {
      const parts = node.parts.map((part) => paidFor(evaluate(part, walk), scope))
      const [only] = parts
      return parts.length === 1 && only?.length === 1 ? only : text(parts.map((part) => textOf(part)).join(""))
    }
    case "Variable":
      return paidFor(variable(node.name, scope), scope)
    case "List":
    case "Array":
      return evaluateAll(node.items, walk).map((item) => ({ ...item, inArray: true }))
    case "Group":
      return evaluateAll(node.body, walk)
    case "Table":
      return tableOf(
        new Map(node.entries.map(([key, value]) => [textOf(evaluate(key, walk)).toLowerCase(), evaluate(value, walk)]))
      )
    case "Type": {
      evaluateAll(node.args, walk)
      const value = node.operand ? evaluate(node.operand, walk) : notKnown
      if (/^io\.(file|directory)info$/.test(node.name)) return value.map((item) => ({ ...item, isFile: true }))
      return node.name === "void" ? [] : keepsValue.test(node.name) ? value : notKnown
    }
    case "Block":
      return meet(node, walk)
    case "Function":
      assign(`function:${node.name}`, meet(node.block, walk), scope)
      return []
    case "Member":
      return callMember(node, walk)
    case "Operation":
      return operate(node, walk)
    case "Assignment":
      return runAssignment(node, walk)
    case "Control":
      return node.clauses.flatMap((clause) => runClause(clause, walk))
    case "Command":
    case "Redirected":
      return runStage(node, undefined, walk).output
    case "Pipeline":
      return (
        node.elements.reduce<Stage | undefined>((input, each) => runStage(each, input, walk), undefined)?.output ?? []
      )
    case "Chain":
      visitChain(node, scope, (each) => runStage(each, undefined, walk).command)
      return notKnown
    case "Cmd":
      scope.run.script({ value: node.text }, scope, "cmd")
      return notKnown
    default:
      return notKnown
  }
}

export const visitPowerShell = (source: Word, scope: Scope): void => {
  const walk: Walk = { scope, evaluate, blocks: new Map(), running: [], rounds: 1 }
  if (/[$({]|\s@\w+(?!\S)|--%/.test(source.value)) scope.run.analysis.literal = false
  const script = parsed(source, scope)
  invoke(script, { args: script.parameters.length > 0 ? [] : undefined, inPlace: true }, walk)
  // Anything may run a block that the text itself does not.
  for (const [block, met] of walk.blocks) if (met) invoke(block, { piped: notKnown }, { ...walk, scope: met })
}
