// A result names only its call's id, and the end of a background command only its shell.
import { exitResult, type Tool, type ToolResult } from "@hookline/core"
import { embeddedFields, Field, type Observation } from "@hookline/core/adapter"
import * as Schema from "effect/Schema"
import { callOf } from "./hooks.ts"
import { badOutcomeOf, exitCodeIn, resultOf, toolOf } from "./tools.ts"

/** The fields of a line's `data` that tell of calls. */
export const CallFields = Schema.Struct({
  content: Field.text,
  turnId: Field.text,
  toolRequests: Field.list(Schema.Unknown),
  toolCallId: Field.text,
  toolName: Field.text,
  mcpServerName: Field.text,
  arguments: Field.unknown,
  success: Field.flag,
  result: Field.struct({ content: Field.text }),
  error: Field.struct({ message: Field.text, code: Field.text }),
  shellExecution: Field.struct({ exitCode: Field.number }),
  toolTelemetry: Field.struct({ metrics: Field.struct({ durationMs: Field.number }) }),
  kind: Field.struct({ shellId: Field.text, exitCode: Field.number })
})
type Data = typeof CallFields.Type

/** Whose line it is, and its time in milliseconds. */
export interface Place {
  readonly subagent: string | undefined
  readonly now: number
}

type Read = (data: Data, place: Place) => ReadonlyArray<Observation>

interface Started {
  readonly tool: Tool
  readonly subagent: string | undefined
  /** When it began to run, which is after any wait for the user's approval. */
  since: number
  durationMs?: number
  reports?: number
  /** How it ended, once a later call has seen that. */
  end?: ToolResult
}

const endOf = ({ success, result, error, shellExecution }: Data, tool: Tool): ToolResult => {
  if (success === false)
    return { outcome: badOutcomeOf(error?.code, error?.message) ?? "failed", error: error?.message }
  return shellExecution?.exitCode === undefined || tool.kind !== "shell"
    ? resultOf({ toolResponse: result?.content }, tool)
    : exitResult(shellExecution.exitCode, result?.content)
}

/** Of the reports of one end, the first has the best time and the last the most output. */
const finished = (call: Started, end: ToolResult, now: number): ReadonlyArray<Observation> => {
  const { tool, since, subagent } = call
  const revision = call.reports
  call.reports = (revision ?? 0) + 1
  if (end.outcome !== "unknown" && now >= since) call.durationMs ??= now - since
  return callOf("tool.finished", { ...tool, durationMs: call.durationMs, ...end }).map((observation) => ({
    ...observation,
    subagent,
    merge: { ...observation.merge, revision }
  }))
}

/** Older versions call a shell a session. */
const shellOf = ({ input }: Tool): string => `${embeddedFields(input).shellId ?? embeddedFields(input).sessionId}`

export interface CallReaders {
  readonly byType: Readonly<Record<string, Read>>
  /** Notes the calls that a reply asks for. */
  readonly expect: (data: Data, place: Place) => void
  /** The calls that were asked for, and that an interrupt kept from starting. */
  readonly dropped: () => ReadonlyArray<Observation>
}

/** Reads one session's calls, in order. */
export const makeCallReaders = (cwd: () => string | undefined): CallReaders => {
  const [expected, open, background] = [
    new Map<unknown, Started>(),
    new Map<unknown, Started>(),
    new Map<unknown, Started>()
  ]
  /** When a background command ends, the CLI reads its output with a call that no model made. */
  const own = { isDue: false, id: "" }

  /** A call that reads from a background command, types into it or stops it may be the one to see its end. */
  const lateEnd = (tool: Tool, data: Data, now: number): ReadonlyArray<Observation> => {
    const verb = /^(read|write|stop)_(bash|powershell)$/.exec(tool.name)?.[1]
    const command = verb && data.success !== false ? background.get(shellOf(tool)) : undefined
    const text = data.result?.content
    const exitCode = data.shellExecution?.exitCode ?? exitCodeIn(text)
    // A command that has ended cannot be stopped.
    if (!command || command.end || (verb === "stop" ? command.durationMs !== undefined : exitCode === undefined))
      return []
    command.end = verb === "stop" ? { outcome: "cancelled", error: text } : exitResult(exitCode, text)
    return finished(command, command.end, now)
  }

  return {
    expect: ({ toolRequests = [] }, { subagent, now }) => {
      for (const [id, call] of expected) if (call.subagent === subagent) expected.delete(id)
      for (const { toolCallId: id, name, arguments: toolArgs } of toolRequests.map(embeddedFields))
        if (typeof id === "string" && typeof name === "string")
          expected.set(id, {
            tool: toolOf({ toolUseId: id, toolName: name, toolArgs, cwd: cwd() }),
            subagent,
            since: now
          })
    },
    dropped: () => {
      const calls = [...expected.values()]
      expected.clear()
      return calls.flatMap(({ tool, subagent }) =>
        callOf("tool.finished", { ...tool, outcome: "cancelled" }).map((observation) => ({ ...observation, subagent }))
      )
    },
    byType: {
      "tool.execution_start": (
        { toolCallId: id = "", toolName, arguments: toolArgs, mcpServerName, turnId },
        { subagent, now }
      ) => {
        expected.delete(id)
        if (own.isDue && !turnId && toolName?.startsWith("read_")) own.id = id
        if (!toolName) return []
        const named = toolOf({ toolUseId: id, toolName, toolArgs, cwd: cwd() })
        const tool = mcpServerName
          ? { ...named, kind: "mcp" as const, command: undefined, server: mcpServerName }
          : named
        open.set(id, { tool, subagent, since: now })
        return own.id === id ? [] : callOf("tool.requested", tool)
      },
      "permission.completed": ({ toolCallId }, { now }) => {
        const call = open.get(toolCallId)
        if (call) call.since = now
        return []
      },
      "tool.execution_complete": (data, { subagent, now }) => {
        const id = data.toolCallId
        const call = open.get(id) ??
          expected.get(id) ?? { tool: { id, name: "unknown", kind: "other" }, subagent, since: Number.NaN }
        open.delete(id)
        expected.delete(id)
        const late = lateEnd(call.tool, data, now)
        if (id === own.id) return late
        const [end, durationMs] = [endOf(data, call.tool), data.toolTelemetry?.metrics?.durationMs]
        if (end.outcome === "unknown")
          background.set(/(?:shell|session)Id: ([\w-]{1,200})[^\n]{0,400}$/.exec(end.output ?? "")?.[1] ?? id, call)
        return [...finished(call, durationMs === undefined ? end : { ...end, durationMs }, now), ...late]
      },
      "system.notification": ({ content, kind }, { now }) => {
        const text = content?.replace(/<\/?system_notification>/g, "").trim()
        const command = kind?.exitCode === undefined ? undefined : background.get(kind.shellId)
        own.isDue = true
        return [
          { type: "notification", text },
          ...(command ? finished(command, command.end ?? exitResult(kind?.exitCode, text), now) : [])
        ]
      }
    }
  }
}
