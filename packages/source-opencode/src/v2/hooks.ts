import type { Envelope } from "@hookline/core"
import { type Fields, fieldsOf, type HookDefinition, listOf, numberOf, stringOf } from "@hookline/core/adapter"
import { directoryOf, startOf } from "../hooks.ts"
import type { Payload } from "../payload.ts"
import type { ToolUse } from "../tools.ts"
import { endOf, nestedId, requestOf } from "./calls.ts"
import { endOfTurn, textAt, tokensOf } from "./steps.ts"

const dataOf = ({ value }: Payload): Fields => fieldsOf(fieldsOf(value).data)

const useOf = (hook: Payload, envelope: Envelope, { id, tool, input }: Fields): ToolUse => ({
  id: nestedId(stringOf(id), hook.known?.nested),
  name: stringOf(tool),
  input,
  cwd: directoryOf(hook, envelope),
  servers: hook.known?.servers
})

const text = (type: "message" | "thought"): HookDefinition<Payload> => ({
  records: [type],
  read: (hook) => textAt(type, dataOf(hook).assistantMessageID, dataOf(hook).ordinal, dataOf(hook).text)
})

const ending = (outcome: string): HookDefinition<Payload> => ({
  records: ["turn.ended"],
  read: (hook) => [endOfTurn(hook.known?.turn, outcome, dataOf(hook).error)]
})

/** What the plugin sends from OpenCode 2: a session as it first meets it, its hooks, and its events. */
export const hooks: Readonly<Record<string, HookDefinition<Payload>>> = {
  "v2.session": {
    records: ["session.started", "subagent.started"],
    // The plugin keeps it for the session's first prompt.
    enforces: ["context"],
    read: ({ value }) => {
      const { sessionID, parentID, title, time, fork } = fieldsOf(value)
      const info = { id: stringOf(sessionID), parentID: stringOf(parentID), title: stringOf(title) }
      const original = stringOf(fieldsOf(fork).sessionID)
      return startOf({ ...info, time: { created: numberOf(fieldsOf(time).created) } }).map((start, index) => ({
        ...start,
        parentSession: index === 0 ? (info.parentID ?? original) : undefined
      }))
    }
  },
  "v2.prompt": {
    records: ["prompt.submitted"],
    enforces: ["deny", "context"],
    read: ({ value }) => {
      const { messageID, prompt } = fieldsOf(value)
      return [{ type: "prompt.submitted", text: stringOf(fieldsOf(prompt).text), merge: { key: stringOf(messageID) } }]
    }
  },
  "v2.execute.before": {
    records: ["tool.requested"],
    enforces: ["deny", "ask", "allow", "rewrite"],
    read: (hook, envelope) => [requestOf(useOf(hook, envelope, fieldsOf(hook.value)))]
  },
  "v2.execute.after": {
    records: ["tool.finished", "subagent.ended"],
    enforces: ["context"],
    read: (hook, envelope) => {
      const call = fieldsOf(hook.value)
      return endOf(useOf(hook, envelope, call), { ...fieldsOf(call.result), error: call.error })
    }
  },
  "v2.experimental.idle": {
    records: ["turn.ended"],
    enforces: ["keep-working"],
    read: ({ known }) => [{ ...endOfTurn(known?.turn, "succeeded"), continued: known?.continued }]
  },
  // The only end of a call to an unknown tool, and the one that tells a refusal.
  "v2.session.tool.failed": {
    records: ["tool.finished"],
    read: (hook, envelope) => endOf(useOf(hook, envelope, { ...hook.known, id: dataOf(hook).id }), dataOf(hook))
  },
  "v2.session.text.ended": text("message"),
  "v2.session.reasoning.ended": text("thought"),
  "v2.session.step.ended": {
    records: ["usage.reported"],
    read: (hook) => tokensOf(dataOf(hook).assistantMessageID, dataOf(hook), hook.known?.provider)
  },
  "v2.session.execution.succeeded": ending("succeeded"),
  "v2.session.execution.failed": ending("failed"),
  "v2.session.execution.interrupted": ending("interrupted"),
  "v2.session.compaction.started": { records: ["compaction.started"] },
  "v2.session.renamed": {
    records: ["other"],
    read: (hook) => [{ type: "other", title: stringOf(dataOf(hook).title) }]
  },
  "v2.permission.asked": {
    records: ["permission.requested"],
    read: (hook) => {
      const { action, resources } = dataOf(hook)
      return [{ type: "permission.requested", text: stringOf(action) && `${action}: ${listOf(resources).join(", ")}` }]
    }
  }
}
