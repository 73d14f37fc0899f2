// What the relay answers. Only types come from the workspace, so none of its code reaches the page.
import type { ChatChoices } from "@hookline/chat"
import type { AnswersByRoute, AnswerTo } from "@hookline/record"
import type { HealthReport } from "@hookline/standard"

export interface Me {
  readonly name: string
  readonly role: string
  readonly version: string
  readonly team: boolean
  readonly chat: boolean
  readonly timeZone?: string
  readonly utcOffset: string
}

/** Each route that the page reads, with its answer. */
export type Answers = AnswersByRoute & {
  readonly "/v1/me": Me
  readonly "/v1/health": HealthReport
  readonly "/chat/options": ChatChoices
}

export type Stats = AnswerTo<"stats">
export type Session = AnswerTo<"sessions">[number]
export type SessionStatus = AnswerTo<"status">[number]
export type UsageRow = AnswerTo<"usage">[number]
export type Conversation = AnswerTo<"session">
export type SessionCost = AnswerTo<"cost">
export type ChangedFile = AnswerTo<"changes">["files"][number]
export type TeamRow = AnswerTo<"team">[number]
export type Machine = AnswerTo<"machines">[number]
export type AgentHealth = HealthReport["agents"][number]
