import * as Context from "effect/Context"
import type * as Layer from "effect/Layer"
import type { Guard } from "./guard.ts"
import type { PluginContext } from "./host.ts"
import type { Installer } from "./installer.ts"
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

/** What a plugin says about the agent that it supports. */
export interface AgentInfo {
  /** As the vendor writes it. */
  readonly name: string
  /** The version that the tests run for real. Absent when they only replay documented payloads. */
  readonly testedVersion?: string
  /** The names of its built-in tools, by which a misspelt one is told. */
  readonly tools?: ReadonlyArray<string>
  /** What the agent cannot show or enforce, a sentence each. */
  readonly gaps?: ReadonlyArray<string>
  /** The same for a policy's commands and `hooks_from`. */
  readonly commandGaps?: ReadonlyArray<string>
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
