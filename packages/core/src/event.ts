import * as Schema from "effect/Schema"
import { isContent } from "./content.ts"

/** Any string decodes, since a reader accepts what a newer writer adds. The type has only the known ones, so a slip does not compile. */
const open = <const Known extends string>(known: ReadonlyArray<Known>): Schema.Schema<Known> =>
  Schema.String.annotations({
    description: `One of ${known.join(", ")}, or a value added later`
  }) as Schema.Schema.Any as Schema.Schema<Known>

/** The types of event that this release knows. */
export const eventTypes = [
  "session.started",
  "session.ended",
  "prompt.submitted",
  "message",
  "thought",
  "tool.requested",
  "tool.finished",
  "permission.requested",
  "decision.made",
  "command.ran",
  "turn.ended",
  "compaction.started",
  "subagent.started",
  "subagent.ended",
  "usage.reported",
  "notification",
  "other"
] as const
/** A type of event that this release knows. */
export type EventType = (typeof eventTypes)[number]

/** The routes by which hookline learns of something. */
export const routes = ["hook", "stream", "history", "acp"] as const
/** One of the {@link routes}. */
export type Route = (typeof routes)[number]

/** The kinds into which every agent's tools are sorted. */
export const toolKinds = ["shell", "read", "edit", "delete", "search", "fetch", "mcp", "subagent", "other"] as const
/** What a tool does, whatever its agent calls it. */
export type ToolKind = (typeof toolKinds)[number]

/** The ways in which a call can end. */
export const outcomes = ["ok", "failed", "denied", "cancelled", "unknown"] as const
/** How a call ended. */
export type Outcome = (typeof outcomes)[number]

/** From weakest to strongest. `pass` is no opinion: the agent's own approval rules apply. */
export const actions = ["pass", "allow", "ask", "deny"] as const
/** What a guard can want done about an event. */
export type Action = (typeof actions)[number]

const field = <A, I>(schema: Schema.Schema<A, I>, description: string) =>
  Schema.optional(schema).annotations({ description })

/** A field that holds what a person or a model wrote. It is left out wherever only metadata is wanted. */
const content = <A, I>(schema: Schema.Schema<A, I>, description?: string) =>
  Schema.optional(schema).annotations({ ...isContent, ...(description && { description }) })

const Instant = Schema.String.pipe(
  Schema.pattern(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/, { description: "an ISO 8601 time in UTC" }),
  // The last day's 24:00 lies in a year that this form cannot write.
  Schema.filter((text) => Date.parse(text) < Date.UTC(10_000, 0), {
    description: "an ISO 8601 time in UTC",
    jsonSchema: {}
  })
)

/** The fields of a call, of whatever kind. */
export const ToolFields = Schema.Struct({
  id: field(Schema.String, "The vendor's call id"),
  name: Schema.String.annotations({ description: "The agent's own name for the tool" }),
  kind: open(toolKinds),
  input: content(Schema.Unknown, "The native arguments"),
  command: content(Schema.String, "The text that a shell tool runs"),
  shell: field(open(["powershell", "unknown"]), "The language of `command`, when it is not known to be POSIX shell"),
  paths: content(Schema.Array(Schema.String), "The files named by the call, absolute where its folder is known"),
  server: field(Schema.String, "The MCP server"),
  outcome: Schema.optional(open(outcomes)),
  output: content(Schema.String),
  error: content(Schema.String),
  exitCode: Schema.optional(Schema.JsonNumber),
  durationMs: Schema.optional(Schema.JsonNumber)
})
export interface ToolFields extends Schema.Schema.Type<typeof ToolFields> {}

/** How a call ended, to be spread over its request. */
export type ToolResult = Pick<ToolFields, "outcome" | "output" | "error" | "exitCode" | "durationMs">

/** A call that runs some text in a shell. */
export interface ShellTool extends ToolFields {
  readonly kind: "shell"
  readonly server?: undefined
}

/** A call to an MCP server. */
export interface McpTool extends ToolFields {
  readonly kind: "mcp"
  readonly command?: undefined
}

/** A call of any other kind. */
export interface OtherTool<Kind extends ToolKind> extends ToolFields {
  readonly kind: Kind
  readonly command?: undefined
  readonly server?: undefined
}

type ToolsByKind = { [Kind in Exclude<ToolKind, "shell" | "mcp">]: OtherTool<Kind> } & {
  shell: ShellTool
  mcp: McpTool
}

/** A call of a tool, with its result once it has finished. It narrows on `kind`; `Tool<"shell">` is one kind. */
export type Tool<Kind extends ToolKind = ToolKind> = ToolsByKind[Kind]
export const Tool: Schema.Schema<Tool> = ToolFields as Schema.Schema.Any as Schema.Schema<Tool>

/** A report of tokens and cost. Reports overlap, so they cannot simply be added. */
export const Usage = Schema.Struct({
  scope: open(["response", "turn", "session"]),
  key: field(Schema.String, "Reports with one key describe the same tokens; the largest counts"),
  input: field(Schema.JsonNumber, "Input tokens, without cached ones"),
  output: Schema.optional(Schema.JsonNumber),
  cacheRead: Schema.optional(Schema.JsonNumber),
  cacheWrite: Schema.optional(Schema.JsonNumber),
  costUsd: field(Schema.JsonNumber, "The cost as the vendor reported it"),
  cacheWriteHour: field(Schema.JsonNumber, "The part of `cacheWrite` that is kept for an hour"),
  largestPrompt: field(Schema.JsonNumber, "Where a response took several requests, all input tokens of the largest"),
  provider: field(Schema.String, "Who served the model, by the agent's name for it"),
  tier: field(open(["fast", "priority", "flex", "batch"]), "The service tier, when it is not the standard one"),
  region: field(open(["us"]), "The region to which the request was confined"),
  changed: field(
    open(["messages", "system", "tools"]),
    "The part of the request that differed from the one before, where the provider gave that as why it missed the cache"
  ),
  partial: field(Schema.Boolean, "The agent left some of these tokens out, such as all the input")
})
export type Usage = typeof Usage.Type

/** What a subscription's allowance stands at, as the agent noted it. It has either `usedPercent` or `used`. */
export const Quota = Schema.Struct({
  name: Schema.String.annotations({ description: "What is limited, such as `premium requests`" }),
  plan: field(Schema.String, "The vendor's name for the subscription"),
  usedPercent: field(Schema.JsonNumber, "How much of one window's allowance the whole account has used"),
  windowMinutes: field(Schema.JsonNumber, "The length of that window"),
  resetsAt: field(Instant, "Its end"),
  used: field(Schema.JsonNumber, "How many this session has used since its last such note")
})
export type Quota = typeof Quota.Type

/** The machine, user, repository and CI run that an event came from. */
export const Origin = Schema.Struct({
  host: Schema.optional(Schema.String),
  user: Schema.optional(Schema.String),
  repo: field(Schema.String, "The remote, as host/owner/name"),
  branch: field(Schema.String, "The branch, where the agent's history names it"),
  checkout: field(Schema.String, "The repository's main folder, which its worktrees share"),
  ciRun: Schema.optional(Schema.String),
  machine: field(Schema.String, "The name of the token with which a relay received the event")
})
export type Origin = typeof Origin.Type

/** A decision as an event keeps it: what was wanted, and what the agent was told. */
export const RecordedDecision = Schema.Struct({
  request: field(Schema.String, "The id of the event that was judged"),
  action: open(actions).annotations({ title: "What the guards wanted" }),
  applied: open(actions).annotations({ title: "What the agent was told" }),
  reason: content(Schema.String),
  rule: Schema.optional(Schema.String),
  policyHash: field(Schema.String, "Of all the policies in force"),
  teamPolicyHash: field(Schema.String, "Of the team's policy file, as `hookline policy check` prints it"),
  audit: field(Schema.Boolean, "The rule was in audit mode"),
  others: field(
    Schema.Array(
      Schema.Struct({
        rule: Schema.optional(Schema.String),
        action: open(actions),
        audit: Schema.optional(Schema.Boolean)
      })
    ),
    "Beside an audit or an allowance: the further audit rules that would have been stricter, and the rule that was enforced"
  ),
  opaque: field(Schema.Boolean, "The request could not be judged"),
  allowedOnce: field(Schema.Boolean, "The user let the call through with `hookline allow`"),
  rewritten: field(Schema.Boolean, "The agent was given another input, which is the event's `tool`"),
  context: content(Schema.String, "Context that the model was given"),
  keepWorking: content(Schema.String, "What the agent was told to go on with")
})
export type RecordedDecision = typeof RecordedDecision.Type

/** One run of a rule's command, or of another agent's hook. Its output is the event's `text`. */
export const RecordedRun = Schema.Struct({
  rule: Schema.String.annotations({
    description: "The rule's id, or the name that `hookline policy check` gives a hook"
  }),
  command: content(Schema.String, "As it is written"),
  on: open(eventTypes).annotations({ title: "The type of the event that it ran for" }),
  durationMs: Schema.JsonNumber,
  exitCode: field(Schema.JsonNumber, "Absent if it did not start or was ended, and `error` then says why"),
  background: field(Schema.Boolean, "The agent did not wait for it")
})
export type RecordedRun = typeof RecordedRun.Type

/** How an observation is matched with others of the same thing. */
export const MergeHints = Schema.Struct({
  key: field(Schema.String, "The vendor's id of a prompt, message or thought, as `tool.id` is of a call"),
  part: field(Schema.JsonNumber, "Its place, when the text under one key arrives in pieces"),
  fingerprint: field(Schema.String, "Equal for observations of equal things, on every route"),
  pathPrint: field(
    Schema.String,
    "A second fingerprint, equal for every spelling of a call's paths on Windows or macOS"
  ),
  echo: field(Schema.Boolean, "Restates something; counts only in a session with no direct report of its kind"),
  standIn: field(Schema.Boolean, "Stands for calls that its route cannot show; counts unless another route shows them"),
  channel: field(Schema.String, "The settings entry that delivered it, as agent:scope or agent:scope:file"),
  revision: field(Schema.JsonNumber, "Of several versions of one history record, the highest wins"),
  reader: field(Schema.JsonNumber, "The version of the history's reader; a higher one corrects an event with this id"),
  original: field(Schema.String, "A key, unique within the agent, that a fork's copy of this record shares"),
  presumed: field(
    open(outcomes),
    "The outcome to assume if none is reported; on `turn.ended`, for its open calls; on a message, for the ending that its `key` names, and it then counts only if that turn went well"
  )
})
export type MergeHints = typeof MergeHints.Type

const claimedTime = Schema.optional(Instant)
const claimedNumber = Schema.optional(Schema.JsonNumber)

/** Values of an event that cannot be real, each under the name of the field that had it. */
export const SetAside = Schema.Struct({
  ...{ time: claimedTime, receivedAt: claimedTime, resetsAt: claimedTime },
  ...{ input: claimedNumber, output: claimedNumber, cacheRead: claimedNumber, cacheWrite: claimedNumber },
  ...{ cacheWriteHour: claimedNumber, largestPrompt: claimedNumber, costUsd: claimedNumber },
  ...{ durationMs: claimedNumber, totalMs: claimedNumber, apiMs: claimedNumber },
  ...{ usedPercent: claimedNumber, windowMinutes: claimedNumber, used: claimedNumber }
})
export type SetAside = typeof SetAside.Type

/** The fields of an event, of whatever type. */
export const EventFields = Schema.Struct({
  v: Schema.Literal(1).annotations({ description: "The format version" }),
  id: Schema.NonEmptyString,
  type: open(eventTypes),
  agent: Schema.NonEmptyString,
  via: open(routes),
  time: Instant,
  receivedAt: Instant,
  timeInferred: field(Schema.Boolean, "`time` is borrowed from a neighbour or a file"),
  synthetic: field(Schema.Boolean, "Derived by hookline, not sent by the agent"),
  session: Schema.optional(Schema.String),
  sessionInferred: field(Schema.Boolean, "The agent named no session, so hookline grouped by folder and time"),
  parentSession: Schema.optional(Schema.String),
  subagent: Schema.optional(Schema.String),
  turn: Schema.optional(Schema.String),
  entryId: field(Schema.String, "Where events are counted once: the id of its call, message or other thing"),
  turnId: field(Schema.String, "Where events are counted once: the id of its turn"),
  origin: Schema.optional(Origin),
  cwd: Schema.optional(Schema.String),
  model: Schema.optional(Schema.String),
  title: content(Schema.String),
  text: content(Schema.String, "The prompt, message, thought or notification, or a command's output"),
  tool: Schema.optional(Tool),
  usage: Schema.optional(Usage),
  quota: Schema.optional(Quota),
  status: Schema.optional(open(["ok", "failed", "cancelled"])),
  error: content(Schema.String),
  timing: Schema.optional(
    Schema.Struct({ totalMs: Schema.optional(Schema.JsonNumber), apiMs: Schema.optional(Schema.JsonNumber) })
  ),
  continued: field(Schema.Boolean, "A hook has already made this turn go on"),
  decision: Schema.optional(RecordedDecision),
  run: Schema.optional(RecordedRun),
  merge: Schema.optional(MergeHints),
  setAside: field(SetAside, "The values that cannot be real, and were taken out of their fields"),
  raw: content(Schema.Unknown, "The vendor's record")
}).annotations({
  title: "hookline event",
  parseOptions: { onExcessProperty: "preserve" }
})
export interface EventFields extends Schema.Schema.Type<typeof EventFields> {}

/** What an event is sure to have, by its type. Content is never sure, since `capture` may leave it out. */
interface Assured {
  "tool.requested": { readonly tool: Tool }
  "tool.finished": { readonly tool: Tool }
  "decision.made": { readonly decision: RecordedDecision }
  "command.ran": { readonly run: RecordedRun }
  "usage.reported": { readonly usage: Usage }
}

type EventsByType = {
  [Type in EventType]: EventFields & { readonly type: Type } & (Type extends keyof Assured ? Assured[Type] : unknown)
}

/**
 * One observation of an agent. An absent field is unknown. It narrows on `type`; `Event<"message">` is one type.
 * Types that a later release adds are decoded too, so give a `switch` a default.
 */
export type Event<Type extends EventType = EventType> = EventsByType[Type]
export const Event: Schema.Schema<Event> = EventFields as Schema.Schema.Any as Schema.Schema<Event>

/** Whether an event is about a call that has not yet run. */
export const isCallRequest = (event: Event): event is Event & { readonly tool: Tool } =>
  event.tool !== undefined &&
  (event.type === "tool.requested" ||
    event.type === "permission.requested" ||
    (event.type === "other" && !event.tool.outcome))
