// Code that may or may not run: branches, chains with `&&` and `||`, and functions.
import type { If, SyntaxNode } from "unbash"
import { type Command, type Courses, type Flow, type Scope, subshell, unknown } from "./command.ts"
import { coursesOf, flowOf, isReliable, merged } from "./flow.ts"
import { setParameters } from "./lists.ts"
import { doubtChanges, keepFormer } from "./variables.ts"

type Visit = (node: SyntaxNode) => Command | undefined

const mostFolders = 4
/** A function is followed again for so many calls, and after that only for those with variables of their own. */
const mostCalls = 8

const doubting = (scope: Scope, work: () => void): void => {
  const before = subshell(scope)
  work()
  doubtChanges(scope, before)
  const folders = [...new Set([...before.folders, ...scope.folders])]
  scope.folders = folders.length > mostFolders ? [`/${unknown}`] : folders
}

/** After code that may or may not have run, what it changed is in doubt. */
export const branch = (scope: Scope, work: () => void): void => {
  const before = coursesOf(scope.run)
  doubting(scope, work)
  scope.run.flow = flowOf(merged(before, coursesOf(scope.run)))
}

/** Where things stand after work that only some courses lead to. If none seems to, as after `cd a ||`, any may. */
const flowFrom = ({ run }: Scope, courses: Courses, work: () => void): Flow => {
  run.flow = flowOf(courses.length > 0 ? courses : coursesOf(run))
  work()
  return run.flow
}

/** Each command of a chain runs only if the one before it worked, or only if it failed. */
export const visitChain = <Node extends { readonly type: string }>(
  { commands, operators }: { readonly commands: ReadonlyArray<Node>; readonly operators: ReadonlyArray<string> },
  scope: Scope,
  visit: (node: Node) => Command | undefined
): void => {
  const { run } = scope
  const stops: Array<Pick<Scope, "env" | "formerEnv">> = []
  const rejoin = () => {
    for (const stop of stops.splice(0)) keepFormer(scope, stop)
  }
  for (const [index, each] of commands.entries()) {
    const { worked, failed } = run.flow
    let last: Command | undefined
    const work = () => {
      last = visit(each)
    }
    if (index === 0) work()
    else if (operators[index - 1] === "||") {
      rejoin()
      const next = flowFrom(scope, failed, () => doubting(scope, work))
      run.flow = { worked: merged(worked, next.worked), failed: next.failed }
    } else {
      const next = flowFrom(scope, worked, work)
      run.flow = { worked: next.worked, failed: merged(failed, next.failed) }
    }
    if (each.type !== "Command" || !last || !isReliable(last))
      stops.push({ env: scope.env, formerEnv: scope.formerEnv })
  }
  rejoin()
}

/** Each part of an `if` runs only where its test worked and those before it failed. */
export const visitIf = (node: If, scope: Scope, visit: Visit): void => {
  const { run } = scope
  const ends: Array<Courses> = []
  const part = (courses: Courses, body: SyntaxNode) =>
    flowFrom(scope, courses, () => doubting(scope, () => visit(body)))
  let rest = coursesOf(run)
  for (const { clause, then } of [node, ...node.elif]) {
    const { worked, failed } = part(rest, clause)
    part(worked, then)
    ends.push(coursesOf(run))
    rest = failed
  }
  if (node.else) part(rest, node.else)
  run.flow = flowOf(merged(...ends, node.else ? coursesOf(run) : rest))
}

/** A function is read where it is defined, since anything may call it, and again with what each call gives it. */
export const defineFunction = (name: string, scope: Scope, visitBody: (scope: Scope) => void): void => {
  const { run, folders } = scope
  const { flow } = run
  run.functions.delete(name)
  doubting(scope, () => visitBody(scope))
  run.flow = flow
  const afterwards = scope.folders
  let calls = 0
  let isRunning = false
  run.functions.set(name, (call, caller) => {
    if (isRunning || (++calls > mostCalls && caller === scope)) return
    const inner = subshell(caller)
    // A `cd` in its body has been counted once already.
    if (inner.folders === afterwards) inner.folders = folders
    setParameters(inner, [call.name, ...call.args])
    isRunning = true
    visitBody(inner)
    isRunning = false
    caller.env = inner.env
    caller.formerEnv = inner.formerEnv
  })
}
