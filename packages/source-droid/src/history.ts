import { basename } from "node:path"
import { defineJsonlHistory, type History, type HistoryUnit, Host } from "@hookline/core"
import {
  Dialect,
  embeddedFields,
  type Fields,
  fieldsOf,
  makeStamper,
  type NoteUnknown,
  type Observation,
  recordsOf,
  stringOf,
  unknownLayout
} from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { isRecord } from "effect/Predicate"
import * as Stream from "effect/Stream"
import { configFolder } from "./installer.ts"
import { resultOf, toolOf } from "./tools.ts"

/** Whether the record of a hook's run says that it denied a call or blocked a stop. */
const hasBlocked = ({ hookResults, hookEventName }: Fields): boolean =>
  recordsOf(hookResults).some(({ exitCode, stdout }) => {
    const { decision, hookSpecificOutput } = embeddedFields(stdout)
    return (
      exitCode === 2 ||
      (hookEventName === "Stop" ? decision === "block" : fieldsOf(hookSpecificOutput).permissionDecision === "deny")
    )
  })

const endOf = ({ reason }: Fields): Observation => {
  const status = reason === "completed" ? "ok" : /cancel|interrupt|abort/.test(String(reason)) ? "cancelled" : "failed"
  return { type: "turn.ended", status, error: status === "failed" ? stringOf(reason) : undefined }
}

const open = (_path: string, noteUnknown: NoteUnknown) => {
  let [start, isSentBack]: [Fields, boolean] = [{}, false]
  const denied = new Set<unknown>()
  const blocksOf = Dialect.blockReader({
    toolOf: ({ id, name, input }) => toolOf(id, name, input, stringOf(start.cwd)),
    resultOf: (tool, { content, is_error }) => ({
      ...resultOf(tool, content, is_error === true),
      ...(denied.delete(tool.id) && { outcome: "denied" })
    })
  })
  const messageOf = (line: Fields): ReadonlyArray<Observation> => {
    const message = fieldsOf(line.message)
    if (message.hookEventName === "PreToolUse" && hasBlocked(message)) denied.add(message.hookToolCallId)
    if (message.hookEventName === "Stop") isSentBack ||= hasBlocked(message)
    if (message.hookEventName || message.visibility === "llm_only") return []
    const text = Dialect.textIn(message.content)
    if (message.visibility === "user_only") return [{ type: "notification", text }]
    const [blocks, isDemand] = [blocksOf(message), isSentBack]
    isSentBack = false
    if (message.role !== "user" || blocks.length > 0) return blocks
    return [isDemand ? { type: "notification", text } : Dialect.promptOf(text)]
  }
  return Dialect.transcript(noteUnknown, {
    kindOf: ({ type }) => type,
    kinds: {
      session_start: (line) => {
        start = line
        return [{ type: "other", title: stringOf(line.title) }]
      },
      message: messageOf,
      agent_turn_outcome: (line) => {
        isSentBack = false
        return [endOf(line)]
      },
      compaction_state: () => [{ type: "compaction.started" }]
    },
    leftOut: /^todo_state$/,
    common: ({ timestamp, message }) => ({
      session: start.id,
      parentSession: start.parent ?? start.callingSessionId,
      cwd: start.cwd,
      time: timestamp,
      model: fieldsOf(message).modelId
    })
  })
}

const tokensOf = Dialect.tokenReader({
  input: "inputTokens",
  output: "outputTokens",
  cacheRead: "cacheReadTokens",
  cacheWrite: "cacheCreationTokens"
})

const totalsEnding = ".settings.json"

/** Messages have no tokens. A file beside them has the session's running total, without that of its subagents. */
const readTotals = ({ path, changedAt }: HistoryUnit) =>
  Effect.gen(function* () {
    const [host, session] = [yield* Host, basename(path, totalsEnding)]
    const raw = yield* host.readJson(path)
    if (!isRecord(raw)) return yield* unknownLayout(path, "it holds no object")
    // A fork's total starts from nothing, so it is not one from which an inherited part may be taken.
    const transcript = yield* host.readText(`${path.slice(0, -totalsEnding.length)}.jsonl`)
    const scope = embeddedFields(transcript?.split("\n", 1)[0]).parent ? "turn" : "session"
    const usage = { scope, key: session, ...tokensOf(raw.tokenUsage) } as const
    const report = { session, time: changedAt, model: stringOf(raw.model), usage, raw, identity: hashOf(usage) }
    const events = makeStamper("droid", "history").stamp(usage.output ? [{ type: "usage.reported", ...report }] : [])
    return { events, skipped: [], progress: 1 }
  })

const transcripts = defineJsonlHistory({
  agent: "droid",
  roots: Effect.map(Host, (host) => [host.path.join(configFolder(host), "sessions")]),
  isHistoryFile: (path) => /(^|[\\/])[\da-f-]{36}\.(jsonl|settings\.json)$/.test(path),
  companions: (path) => (path.endsWith(".jsonl") ? [path.replace(/\.jsonl$/, totalsEnding)] : []),
  recognises: ({ type, id }) => type === "session_start" && typeof id === "string",
  open
})

/** Factory Droid's sessions. */
export const history: History = {
  ...transcripts,
  read: (unit, checkpoint) =>
    unit.path.endsWith(totalsEnding) ? Stream.fromEffect(readTotals(unit)) : transcripts.read(unit, checkpoint)
}
