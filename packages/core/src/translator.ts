import * as Context from "effect/Context"
import type * as Either from "effect/Either"
import type { Decision } from "./decision.ts"
import type { PayloadError } from "./errors.ts"
import type { Event, EventType } from "./event.ts"

/** One delivery of a hook: the payload, and what the command line and the process added. */
export interface Envelope {
  /** The agent whose settings named the command. Another agent may have run it. */
  readonly agent: string
  /** The event as the command line named it. */
  readonly event?: string | undefined
  /** The scope of those settings. */
  readonly scope?: string | undefined
  /** The hook's own working folder. */
  readonly cwd?: string | undefined
  /** The variables that translators declared. */
  readonly env: Readonly<Record<string, string | undefined>>
  /** Unique to this delivery, since two real calls can arrive as identical bytes. */
  readonly receipt: string
  readonly receivedAt: string
  readonly payload: unknown
  /** The agent that ran this entry of another agent's settings also has hooks of its own installed. */
  readonly shadowed?: boolean | undefined
}

/** What a hook gives back to the agent. */
export interface Reply {
  readonly stdout: string
  readonly stderr: string
  readonly exitCode: number
}

/** What a reply can make an agent do. `ask-later` means that a following hook of the same call can ask. */
export type Enforcement = "deny" | "ask" | "ask-later" | "allow" | "context" | "rewrite" | "keep-working"

/** What one native hook reveals and what it can enforce. */
export interface HookCapability {
  readonly records: ReadonlyArray<EventType>
  readonly enforces: ReadonlyArray<Enforcement>
  /** It enforces nothing, and may fire where the agent's hooks that do are absent. Commands then run from it. */
  readonly standsAlone?: boolean
}

/** A call that any agent can make. */
export type ExampleCall = { readonly cwd: string } & (
  | { readonly kind: "shell"; readonly command: string }
  | { readonly kind: "read" | "edit"; readonly path: string }
)

/** A reply, and what is left of the decision in it. */
export interface Answer {
  readonly reply: Reply
  readonly applied: Decision
}

/** What a Translator does: read one agent's hook payloads, and answer them. */
export interface TranslatorService {
  readonly agent: string
  /** The stdout that says "no opinion", with exit 0, on every hook. */
  readonly neutral: string
  /** By native event name. */
  readonly hooks: Readonly<Record<string, HookCapability>>
  /** The environment variables that belong in the envelope. */
  readonly variables: ReadonlyArray<string>
  /** The variable in which the agent names its project folder. */
  readonly projectVariable?: string | undefined
  /** Its hooks start outside the project and no variable names that, so only a payload tells which policy applies. */
  readonly startsElsewhere?: boolean | undefined
  /** The folder in which the session works, if the payload says. A call may run in another. */
  readonly folderOf: (envelope: Envelope) => string | undefined
  /** All the roots of the session's workspace, if the payload says. */
  readonly rootsOf?: ((envelope: Envelope) => ReadonlyArray<string>) | undefined
  /** For an agent that cuts a long call short for its hooks: why this one cannot be judged, if it cannot. */
  readonly opaqueOf?: ((envelope: Envelope) => string | undefined) | undefined
  /** Whether this agent sent a payload that came through another agent's settings. */
  readonly claims: (envelope: Envelope) => boolean
  /** `claims` is always false, so other agents' hooks can be read without this translator. */
  readonly neverClaims?: boolean | undefined
  readonly translate: (envelope: Envelope) => Either.Either<ReadonlyArray<Event>, PayloadError>
  /** The native reply that comes closest to a decision without being weaker than it need be. */
  readonly reply: (envelope: Envelope, decision: Decision) => Answer
  /** The envelope as it would be had the agent asked for this input. */
  readonly withInput: (envelope: Envelope, input: unknown) => Envelope
  /** What the agent sends before making a call. */
  readonly example: (call: ExampleCall) => { readonly event: string; readonly payload: unknown }
}

/** Pure: hook payloads to events, and decisions to native replies. */
export class Translator extends Context.Tag("@hookline/core/Translator")<Translator, TranslatorService>() {}
