import * as Context from "effect/Context"
import type { Tool } from "./event.ts"
import type { VendorRecord } from "./input/parser.ts"

/** One of the modes or models that a user can pick. */
export interface Choice {
  readonly id: string
  readonly name: string
}

/** An MCP server that is started on stdio. */
export interface McpServer {
  readonly name: string
  readonly command: string
  readonly args: ReadonlyArray<string>
  readonly env: Readonly<Record<string, string>>
}

/** One prompt of a chat, with all that the agent must be started with. */
export interface TurnRequest {
  readonly prompt: string
  /** A UUID, for an agent that lets its caller name a new session. */
  readonly session: string
  /** The agent's own id of the session to go on with. */
  readonly resume?: string | undefined
  readonly mode: string
  /** Absent for the agent's own default. */
  readonly model?: string | undefined
  readonly mcpServers: ReadonlyArray<McpServer>
  /** A private folder that lasts as long as the turn. */
  readonly scratch: string
}

/** The arguments and the input that start a headless turn. */
export interface TurnStart {
  readonly args: ReadonlyArray<string>
  readonly input: string
  /** Texts to write first, by their paths in `scratch`. Secrets go here, since anyone can list a process's arguments. */
  readonly files?: Readonly<Record<string, string>>
}

/** One step of an agent's plan. */
export interface PlanEntry {
  readonly content: string
  readonly status: "pending" | "in_progress" | "completed"
}

/** What a chat shows while a turn runs, beyond the events that the agent's Source makes of the same lines. */
export type Progress =
  | { readonly type: "text" | "thought"; readonly text: string }
  | { readonly type: "plan"; readonly entries: ReadonlyArray<PlanEntry> }
  | {
      readonly type: "diff"
      readonly call: string
      readonly path: string
      readonly before?: string | undefined
      readonly after: string
    }
  | { readonly type: "context"; readonly used: number; readonly size: number; readonly costUsd?: number | undefined }
  /** While an agent is busy, as with a subagent in the background, a result does not end the turn. */
  | { readonly type: "busy"; readonly isBusy: boolean }
  /** The agent waits until the line that `answer` makes is written to it. A refusal has a reason. */
  | { readonly type: "approval"; readonly tool: Tool; readonly answer: (refusal?: string) => string }

/** How to run one turn as a process whose output is one of the Source's formats. */
export interface Headless {
  /** The first is the default. */
  readonly modes: ReadonlyArray<Choice>
  readonly models: ReadonlyArray<Choice>
  readonly takesMcpServers: boolean
  readonly start: (turn: TurnRequest) => TurnStart
  /** A line that stops the turn. An agent that has one keeps its stdin open during the turn. */
  readonly interrupt?: string
  /** Follows one turn's lines, and gives each piece of text once. */
  readonly follow: () => (record: VendorRecord) => ReadonlyArray<Progress>
}

/** Words of the agent's own program, which it sends as if they were the model's. */
export interface Notice {
  readonly text: string
  /** How the turn ended, if nothing follows. */
  readonly ends?: "failed" | "cancelled" | undefined
  /** It stands for a call that a hook denied, and that the agent does not announce. */
  readonly denies?: boolean | undefined
}

/** What a Runner knows: an agent's programs, and how to hold a chat with them. */
export interface RunnerService {
  /** The names of its program, the preferred first. */
  readonly programs: ReadonlyArray<string>
  /** The arguments with which that program speaks the Agent Client Protocol. */
  readonly acp?: ReadonlyArray<string>
  readonly headless?: Headless
  /** What to tell a user who lacks the program, and one who is signed out. */
  readonly install: string
  readonly signIn: string
  /** For an agent whose hooks give calls a fingerprint of their own: the same, of a call as ACP announces it. */
  readonly fingerprint?: (tool: Tool) => string
  /** For an agent that describes a call in a way of its own over ACP: the same update, as the protocol would have it. */
  readonly mendCall?: (update: Readonly<Record<string, unknown>>) => Readonly<Record<string, unknown>>
  /** For an agent that sends its errors and notices over ACP as text: tells them from the model's, by a whole chunk. */
  readonly noticeOf?: (text: string, update: Readonly<Record<string, unknown>>) => Notice | undefined
  /** For an agent that answers `end_turn` after an error: whether an update says that the text after it is that error. */
  readonly marksFailure?: (update: Readonly<Record<string, unknown>>) => boolean
  /** For an agent that sends its subagents' calls over ACP among its own: the subagent that made one. */
  readonly subagentOf?: (call: Readonly<Record<string, unknown>>) => string | undefined
  /** For an agent that sends their text too: whether it waits for a subagent in this call, so that any text is that one's. */
  readonly delegates?: (call: Readonly<Record<string, unknown>>) => boolean
  /** The tokens in its answer to an ACP prompt are those of all turns since it started. */
  readonly sumsUsage?: boolean
  /** Requests of its own on which it blocks, each with the answer to give when no one is there to ask. */
  readonly extensions?: Readonly<Record<string, unknown>>
}

/** How to start an agent for a chat. */
export class Runner extends Context.Tag("@hookline/core/Runner")<Runner, RunnerService>() {}
