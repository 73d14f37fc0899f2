import { defineStreamFormat, type Format } from "@hookline/core"
import { fieldsOf, numberOf, type Observation, type RecordParser, stringOf } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { isHeader } from "./history.ts"
import { endingOf, makeMessageReader, sessionIn, usageOf } from "./messages.ts"

/** Only whole messages are read. The other lines repeat them, in pieces or in lists. */
const open = (): RecordParser => {
  let common: Partial<Observation> = {}
  let readMessage = makeMessageReader(undefined)
  let ending: Observation | undefined
  return {
    read: (line) => {
      if (isHeader(line)) {
        common = { session: stringOf(line.id), cwd: stringOf(line.cwd) }
        readMessage = makeMessageReader(common.cwd)
        const parentSession = sessionIn(line.parentSession)
        return [{ ...common, type: "session.started", parentSession, time: stringOf(line.timestamp) }]
      }
      if (line.type === "agent_settled") {
        const status = line.aborted === true ? "cancelled" : ending?.status
        const last = { ...common, ...ending, type: "turn.ended", status, synthetic: undefined } as const
        return [{ ...last, identity: hashOf(last), raw: line }]
      }
      if (line.type === "compaction_end" && line.result) {
        const result = fieldsOf(line.result)
        const compaction = { type: "compaction.started", text: stringOf(result.summary) } as const
        return [compaction, ...usageOf(result, hashOf(result))].map((each) => ({ ...common, ...each }))
      }
      if (line.type !== "message_end") return []
      const message = fieldsOf(line.message)
      // A reply bears the time at which it began.
      const taken = message.role === "assistant" ? (numberOf(message.durationMs) ?? 0) : 0
      const time = numberOf(message.timestamp) && Number(message.timestamp) + taken
      if (message.role === "assistant") ending = { type: "turn.ended", ...endingOf(message), time }
      return (readMessage(message) ?? [{ type: "other" }]).map((each) => ({ ...common, ...each, time }))
    }
  }
}

/** `pi --mode json`. */
export const jsonOutput: Format = defineStreamFormat({
  agent: "pi",
  recognises: isHeader,
  open
})
