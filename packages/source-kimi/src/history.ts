import { defineJsonlHistory, type History, Host } from "@hookline/core"
import {
  Dialect,
  type Fields,
  fieldsOf,
  type NoteUnknown,
  numberOf,
  type Observation,
  stringOf
} from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import { configFolder } from "./installer.ts"
import { resultOf, toolOf } from "./tools.ts"

/** Bookkeeping, the vendor's own text, and what repeats the records that are read. */
const leftOut =
  /^(metadata|forked|llm\.tools_snapshot|turn\.(cancel|step\.\w+)|loop\/step\.\w+|(agent|changeNotifier|config|context|cron|environment|file_history|full_compaction|goal|interaction|mcp|permission|plan|plan_mode|plugin|profile|prompt|runtime|skill|subagent|swarm_mode|task|token_counting|tool_select|tools)\..+)$/

const statuses: Readonly<Record<string, "ok" | "cancelled">> = { completed: "ok", cancelled: "cancelled" }

const tokensOf = Dialect.tokenReader({
  input: "inputOther",
  output: "output",
  cacheRead: "inputCacheRead",
  cacheWrite: "inputCacheCreation"
})

const open = (path: string, noteUnknown: NoteUnknown) =>
  Effect.gen(function* () {
    const host = yield* Host
    // The file is `<session>/agents/<agent>/wire.jsonl`, and does not name its session.
    const [folder, agent] = [host.path.resolve(path, "../../.."), host.path.basename(host.path.dirname(path))]
    const state = fieldsOf(yield* host.readJson(host.path.join(folder, "state.json")))
    const [session, cwd] = [stringOf(state.id) ?? host.path.basename(folder), stringOf(state.cwd ?? state.workDir)]
    const subagent = agent === "main" ? undefined : agent
    const { request, finish } = Dialect.openCalls()
    let asked: Fields = {}
    const promptOf = ({ input, origin }: Fields): ReadonlyArray<Observation> => {
      const isTyped = fieldsOf(origin).kind === "user" || fieldsOf(origin).trigger === "user-slash"
      if (subagent) return [{ type: "subagent.started" }]
      return [
        {
          type: isTyped ? "prompt.submitted" : "notification",
          text: Dialect.textIn(input),
          title: stringOf(state.title)
        }
      ]
    }
    return Dialect.transcript(noteUnknown, {
      kindOf: ({ type, event }) => (type === "context.append_loop_event" ? `loop/${fieldsOf(event).type}` : type),
      kinds: {
        "turn.prompt": promptOf,
        "turn.steer": (line) => (subagent ? [] : promptOf(line)),
        "loop/content.part": ({ event }) => {
          const { text, think } = fieldsOf(fieldsOf(event).part)
          return [...Dialect.said("thought", think), ...Dialect.said("message", text)]
        },
        "loop/tool.call": ({ event }) => {
          const { toolCallId, name, args } = fieldsOf(event)
          return [request(toolOf(toolCallId, name, args, cwd))]
        },
        "loop/tool.result": ({ event }) => {
          const { output, isError, durationMs } = fieldsOf(fieldsOf(event).result)
          return [
            finish(fieldsOf(event).toolCallId, (tool) => ({
              ...resultOf(tool, output, isError === true),
              durationMs: numberOf(durationMs)
            }))
          ]
        },
        // The report of tokens has only the model's alias.
        "llm.request": (line) => {
          asked = line
          return []
        },
        "usage.record": (line) => {
          const model = stringOf(line.model === asked.modelAlias ? asked.model : line.model)
          return [{ type: "usage.reported", model, usage: { scope: "response", ...tokensOf(line.usage) } }]
        },
        "full_compaction.begin": () => [{ type: "compaction.started" }],
        "turn.ended": ({ reason, error }) => [
          subagent
            ? { type: "subagent.ended" }
            : {
                type: "turn.ended",
                status: statuses[String(reason)] ?? "failed",
                error: stringOf(fieldsOf(error).message)
              }
        ]
      },
      leftOut,
      common: ({ time }) => ({
        session,
        parentSession: state.forkedFrom,
        subagent,
        cwd,
        model: asked.model,
        time: time
      })
    })
  })

/** Kimi Code's sessions, with a file for each agent in them. */
export const history: History = defineJsonlHistory({
  agent: "kimi",
  roots: Effect.map(Host, (host) => [host.path.join(configFolder(host), "sessions")]),
  isHistoryFile: (path) => /(^|[\\/])wire\.jsonl$/.test(path),
  recognises: (line) => line.type === "metadata" && "protocol_version" in line && "created_at" in line,
  open
})
