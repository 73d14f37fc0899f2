import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { CommandHooks } from "./command-hooks.ts"
import type { FileError, PluginError } from "./errors.ts"
import type { Host, HostService } from "./host.ts"

/** Whose settings to use. */
export interface Place {
  readonly scope: "user" | "project"
  /** The project's root folder. In user scope, the project that the user is standing in. */
  readonly project: string
}

/** One hook's command in the forms that agents take. Each carries the mark by which hookline knows its own. */
export interface HookCommand {
  /** One plain command for this system's shell. */
  readonly text: string
  /** The same for PowerShell, passing the exit code on. Only on Windows. */
  readonly powershell?: string | undefined
  /** The same for PowerShell, but exiting 0 whatever happens, for a hook whose failure does harm. Only on Windows. */
  readonly powershellSafe?: string | undefined
  /** The same for a caller that uses no shell. */
  readonly argv: ReadonlyArray<string>
  /** How long the agent must wait for it. That is longer where a rule runs a command. */
  readonly timeoutSeconds: number
}

/** A place to install in, with the command for each hook. */
export interface InstallRequest extends Place {
  readonly command: (event: string) => HookCommand
  /** Values for the installer's declared `options`. */
  readonly options: Readonly<Record<string, string | undefined>>
}

/** A file in which an agent looks for hooks. */
export interface SettingsFile {
  readonly path: string
  /**
   * With `json` the agent ignores a file that has comments. In `toml` each entry is a table in an array of tables. An
   * `owned` file is wholly hookline's.
   */
  readonly format: "json" | "jsonc" | "toml" | "owned"
  /** Top-level keys that the agent requires beside hooks. */
  readonly defaults?: Readonly<Record<string, unknown>>
}

/** An element that belongs at the end of the array at a path of keys. */
export interface SettingsEntry {
  readonly at: ReadonlyArray<string>
  readonly value: unknown
}

/** What should be in one file: entries among other people's, or all of its content. */
export type Edit =
  | { readonly file: SettingsFile; readonly entries: ReadonlyArray<SettingsEntry> }
  | { readonly file: SettingsFile; readonly content: string }

/** Something that the user should know. A `problem` stops hooks from running. */
export interface Finding {
  readonly level: "problem" | "note"
  readonly message: string
  readonly fix?: string | undefined
  /** The agent drops the file that holds the hooks, or its guarding hook, so that `init` fails too. */
  readonly voidsFile?: boolean | undefined
  /** A run without a screen goes without the hooks, so that `init --require-policy` fails too. */
  readonly skipsHeadless?: boolean | undefined
}

/**
 * When an agent learnt its events, for one that rejects or warns of those that it does not know. Core then leaves out
 * each planned entry whose last key is an event that the installed version lacks.
 */
export interface Releases {
  /** The program on `PATH` whose `--version` tells. */
  readonly program: string
  /** Where else it may be, below the user's home folder. */
  readonly atHome?: ReadonlyArray<string>
  /** The first version that knew each event. One that is not listed is known to all. */
  readonly since: Readonly<Record<string, string>>
  /** Hooks are not installed for a version before this one. */
  readonly oldest?: string
  /** From this version on an unknown event is skipped. Before it, or without it, the whole file is ignored. */
  readonly tolerantSince?: string
}

/** What is known when the hooks in an administrator's file are checked. */
export interface ManagedCheck {
  /** A folder that stands for `/`, while a package for device management is built. */
  readonly root?: string | undefined
  readonly version?: string | undefined
}

/** Settings that an agent reads in place of its administrator's file. */
export interface Outranking {
  /** What they are and where they were seen, such as "an MDM profile (/path)". */
  readonly source: string
  /** Where an administrator adds hooks to them. */
  readonly editor: string
}

/** The command that starts hookline's MCP server, as most agents spell it. */
export interface McpCommand {
  readonly command: string
  readonly args: ReadonlyArray<string>
  readonly env?: Readonly<Record<string, string>>
}

/** A file in which an agent looks for MCP servers. */
export interface McpFile {
  readonly path: string
  readonly format: "json" | "jsonc" | "toml"
  /** The keys that lead to the servers. The default is `mcpServers`, or in TOML `mcp_servers`. */
  readonly at?: ReadonlyArray<string> | undefined
  /** The entry, where it is not just the command. */
  readonly entry?: (command: McpCommand) => object
  /** What the user should know once the server is in this file. */
  readonly note?: string | undefined
}

/** What an Installer does: find an agent, and say what belongs in its settings. */
export interface InstallerService {
  /** Whether the agent is on this machine. */
  readonly detect: Effect.Effect<boolean, never, Host>
  /** Every file of a place that may hold our hooks. */
  readonly files: (place: Place) => Effect.Effect<ReadonlyArray<SettingsFile>, never, Host>
  /** Says what should be installed. Core makes, and later undoes, the edits. */
  readonly plan: (request: InstallRequest) => Effect.Effect<ReadonlyArray<Edit>, FileError | PluginError, Host>
  /** The same for the file that an administrator manages for all users, if the agent reads one. */
  readonly managed?: (request: InstallRequest) => Effect.Effect<Edit, never, Host>
  /** What would keep installed hooks from running, and what the user must still do. `version` is read by `releases`. */
  readonly check?: (place: Place, version?: string) => Effect.Effect<ReadonlyArray<Finding>, never, Host>
  /** The same for the hooks in the administrator's file. */
  readonly checkManaged?: (request: ManagedCheck) => Effect.Effect<ReadonlyArray<Finding>, never, Host>
  /** The settings that make the agent ignore the administrator's file, if there are any and they lack our hooks. */
  readonly outranking?: (request: ManagedCheck) => Effect.Effect<Outranking | undefined, never, Host>
  /** By key, the values that a user may add to an entry without keeping its hook from running or from being heeded. */
  readonly harmless?: Readonly<Record<string, "any" | ReadonlyArray<unknown>>>
  /** Which versions know which events. */
  readonly releases?: Releases
  /**
   * Globs for every file that holds the agent's hooks or can switch them off, in any project. The preset
   * `protect-hookline` guards them. The host has only the variables that translators declare.
   */
  readonly protects?: (host: HostService) => ReadonlyArray<string>
  /** The hooks that people have written for this agent, which `hooks_from` runs in others. */
  readonly commandHooks?: Effect.Effect<CommandHooks>
  /** The settings files of other agents whose hooks this one runs by itself, so that `hooks_from` leaves them out. */
  readonly borrowedFiles?: (project: string) => Effect.Effect<ReadonlyArray<string>, never, Host>
  /** The files of a place into which `init --mcp` puts the server. `mcpFile` declares a single one. */
  readonly mcp?: (place: Place) => Effect.Effect<ReadonlyArray<McpFile>, never, Host>
  /** The user's file with the key `statusLine`, if the agent runs a command for its status bar as Claude Code does. */
  readonly statusLine?: Effect.Effect<SettingsFile | undefined, never, Host>
  /** Further flags of `init`, by name, with their help. */
  readonly options?: Readonly<Record<string, string>>
}

/** Plans the edits that put hooks into an agent's settings. */
export class Installer extends Context.Tag("@hookline/core/Installer")<Installer, InstallerService>() {}

/** How long an agent is told to wait for a hook that runs no command. hookline's own deadline lies below it. */
export const hookTimeoutSeconds = 15
