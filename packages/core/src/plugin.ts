import * as Context from "effect/Context"
import type * as Layer from "effect/Layer"
import type { Event } from "./event.ts"
import type { Guard } from "./guard.ts"
import type { PluginContext } from "./host.ts"
import type { Installer } from "./installer.ts"
import type { PlainHost } from "./plain/roots.ts"
import type { Runner } from "./runner.ts"
import type { Sink } from "./sink.ts"
import type { Source } from "./source.ts"
import type { Translator } from "./translator.ts"

/** The version of the plugin contract. */
export const apiVersion = 1

/** A Layer for one of a plugin's services. */
export type Provider<Service> = Layer.Layer<Service, unknown, PluginContext>

/** The `options` beside a plugin's entry in the settings, as the user wrote them. Ask for them while a Layer is built. */
export class PluginOptions extends Context.Reference<PluginOptions>()("@hookline/core/PluginOptions", {
  defaultValue: (): Readonly<Record<string, unknown>> => ({})
}) {}

/** How an agent is started for a person at a terminal. A command is a program on `PATH` and its arguments, and no shell reads it. */
export interface AgentTerminal {
  /** The command that goes on with a session. `ran` says how a chat ran it, for an agent that cannot resume both kinds. */
  readonly resume?: (session: string, ran?: "acp" | "headless") => ReadonlyArray<string> | undefined
  /** The command that starts a new session with a first prompt, and stays open. The prompt starts with a letter. */
  readonly start?: (prompt: string) => ReadonlyArray<string>
  /** For an agent that keeps its sessions by folder: where it looks for one when it is started in a folder. None if that is unknown. */
  readonly sessionPaths?: (session: string, folder: string, host: PlainHost) => ReadonlyArray<string>
}

/** What a plugin says about the agent that it supports. */
export interface AgentInfo {
  /** As the vendor writes it. */
  readonly name: string
  /** The version that the tests run for real. Absent when they only replay documented payloads. */
  readonly testedVersion?: string
  /** The names of its built-in tools, by which a misspelt one is told. */
  readonly tools?: ReadonlyArray<string>
  /** Where its subscriptions count usage in windows of so many hours from a first request, and its history notes none. */
  readonly usageWindowHours?: number
  /** What the agent cannot show or enforce, a sentence each. */
  readonly gaps?: ReadonlyArray<string>
  /** The same for a policy's commands and `hooks_from`. */
  readonly commandGaps?: ReadonlyArray<string>
  /** For `hookline resume`. */
  readonly terminal?: AgentTerminal
  /** The summary that it wrote when it compacted its context, if an event of a conversation holds one. */
  readonly summaryIn?: (event: Event, previous: Event | undefined) => string | undefined
}

/** A value that an app lists. An agent's plugin has the agent's id. */
export interface Plugin {
  readonly id: string
  readonly apiVersion: number
  readonly agent?: AgentInfo
  readonly translator?: Provider<Translator>
  readonly source?: Provider<Source>
  readonly installer?: Provider<Installer>
  readonly runner?: Provider<Runner>
  readonly guard?: Provider<Guard>
  readonly sink?: Provider<Sink>
}
