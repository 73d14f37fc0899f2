import type { Event, EventType } from "@hookline/core"
import { type Fields, fieldsOf } from "@hookline/core/adapter"

/** One of Claude Code's events, as it is made from another agent's. */
export interface CarriedEvent {
  readonly types: ReadonlyArray<EventType>
  /** Its own fields, apart from those about a tool. Undefined where Claude Code would not fire it. */
  readonly fields: (event: Event) => Fields | undefined
  /** The field that a matcher is compared with. Without one, the matcher is ignored. */
  readonly subject?: string
}

/** Agents that have such a field name it as Claude Code does, but have values of their own. */
const known = ({ raw }: Event, key: string, ...values: ReadonlyArray<string>): Fields => ({
  [key]: values.find((value) => value === fieldsOf(raw)[key]) ?? values[0]
})

const aboutTool = (type: EventType, fires: (event: Event) => boolean = () => true): CarriedEvent => ({
  types: [type],
  fields: (event) => (event.tool && fires(event) ? {} : undefined),
  subject: "tool_name"
})

const hasFailed = ({ tool }: Event): boolean => tool?.outcome === "failed" || tool?.outcome === "cancelled"

const aboutSubagent = (type: EventType): CarriedEvent => ({
  types: [type],
  fields: ({ raw, subagent = "" }) => ({
    agent_id: subagent,
    agent_type: fieldsOf(raw).agent_type ?? fieldsOf(raw).agentType ?? "general-purpose",
    ...(type === "subagent.ended" && { stop_hook_active: false })
  }),
  subject: "agent_type"
})

/** The events that other agents have too. */
export const carriedEvents: ReadonlyMap<string, CarriedEvent> = new Map(
  Object.entries<CarriedEvent>({
    SessionStart: {
      types: ["session.started"],
      fields: (event) => known(event, "source", "startup", "resume", "clear", "fork"),
      subject: "source"
    },
    SessionEnd: {
      types: ["session.ended"],
      fields: (event) => known(event, "reason", "other", "clear", "resume", "logout"),
      subject: "reason"
    },
    UserPromptSubmit: { types: ["prompt.submitted"], fields: ({ text = "" }) => ({ prompt: text }) },
    PreToolUse: aboutTool("tool.requested"),
    PermissionRequest: aboutTool("permission.requested"),
    PostToolUse: aboutTool("tool.finished", (event) => !hasFailed(event)),
    PostToolUseFailure: aboutTool("tool.finished", hasFailed),
    Stop: { types: ["turn.ended"], fields: ({ continued = false }) => ({ stop_hook_active: continued }) },
    SubagentStart: aboutSubagent("subagent.started"),
    SubagentStop: aboutSubagent("subagent.ended"),
    PreCompact: {
      types: ["compaction.started"],
      fields: (event) => ({ ...known(event, "trigger", "auto", "manual"), custom_instructions: "" }),
      subject: "trigger"
    },
    Notification: {
      types: ["notification", "permission.requested"],
      fields: ({ type, text = "The agent needs your attention" }) => ({
        message: text,
        notification_type: type === "notification" ? "other" : "permission_prompt"
      }),
      subject: "notification_type"
    }
  })
)
