// The entry by which an agent starts `hookline mcp`.
import * as Effect from "effect/Effect"
import { Host, type HostService } from "../host.ts"
import type { InstallerService, McpCommand, McpFile, Place } from "../installer.ts"
import { type HookProgram, launcherName } from "./command.ts"

/** The server's name in every agent's settings. */
export const mcpName = "hookline"

/** Declares `mcp` for an agent that has at most one such file in each place. */
export const mcpFile =
  (file: (host: HostService, place: Place) => McpFile | undefined): NonNullable<InstallerService["mcp"]> =>
  (place) =>
    Effect.map(Host, (host) => [file(host, place)].filter((found) => found !== undefined))

/** It has no `$`, since several agents paste variables into their settings, each by its own rules. */
const inAnyHome = `exec /bin/sh "\`printenv HOOKLINE_HOME | grep . || echo ~/.hookline\`/${launcherName}" --mcp`

/** The launcher knows its home and its Node, so the command needs no variable and no upgrade changes it. */
export const mcpCommand = (program: HookProgram, home: string, scope: Place["scope"]): McpCommand => {
  if ("node" in program) return { command: program.node, args: [program.script, "mcp"], env: { HOOKLINE_HOME: home } }
  return { command: "/bin/sh", args: scope === "user" ? [program.launcher, "--mcp"] : ["-c", inAnyHome] }
}

/** Whether hookline wrote an entry. The user may have written another under the same name. */
export const isOwnEntry = (entry: unknown): boolean =>
  /launcher\.sh(",|\\" )"?--mcp"|runtime[\\/]+lib[\\/]+hookline\.cjs","mcp"/.test(JSON.stringify(entry) ?? "")

/** The keys that lead to the entry. */
export const keysOf = ({ at, format }: Pick<McpFile, "at" | "format">): ReadonlyArray<string> => [
  ...(at ?? [format === "toml" ? "mcp_servers" : "mcpServers"]),
  mcpName
]
