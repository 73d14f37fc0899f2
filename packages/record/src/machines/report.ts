// What a machine tells its relay about itself. It has codes and counts, and no path, message or other text.
import * as Schema from "effect/Schema"

const word = (pattern: RegExp) => Schema.String.pipe(Schema.pattern(pattern))
const Codes = Schema.Array(word(/^[a-z][a-z\d-]{0,39}$/)).pipe(Schema.maxItems(64))
const Time = word(/^\d{4}-\d\d-\d\dT[\d:.]{8,12}Z$/).pipe(Schema.filter((text) => !Number.isNaN(Date.parse(text))))

/** One agent that a machine has, or has hooks for. */
export const AgentStanding = Schema.Struct({
  id: Schema.NonEmptyString.pipe(Schema.maxLength(100)),
  /** Its hooks run, and apply the policy. */
  guarded: Schema.Boolean,
  problems: Codes
})
export type AgentStanding = typeof AgentStanding.Type

/** A machine's own word on its state. */
export const MachineReport = Schema.Struct({
  sender: word(/^[\da-f]{8,64}$/).annotations({ description: "A hash that tells apart the homes that share a token" }),
  version: word(/^[\w.+-]{1,64}$/),
  user: Schema.optional(Schema.String.pipe(Schema.maxLength(256))),
  agents: Schema.Array(AgentStanding).pipe(Schema.maxItems(100)),
  policyHash: Schema.optional(word(/^[\da-f]{8,64}$/)).annotations({ description: "Of the team's policy in force" }),
  enforces: Schema.Boolean.annotations({ description: "The team's or the system's policy can stop a call" }),
  pausedUntil: Schema.optional(Time),
  backlog: Schema.NonNegativeInt.annotations({ description: "The events that the relay has not had" }),
  problems: Codes.annotations({ description: "What `hookline doctor` finds, besides the agents' problems" })
})
export type MachineReport = typeof MachineReport.Type

/** Whether a report says that every agent is under a policy. Only the relay knows if that is the right one. */
export const isSound = ({ enforces, agents }: MachineReport): boolean =>
  enforces && agents.length > 0 && agents.every(({ guarded }) => guarded)
