// For putting hooks into an agent's settings, and for checking them there.
export { checkAlterations } from "./install/altered.ts"
export {
  type HookProgram,
  hookCommand,
  keepingExitCode,
  launcherName,
  onlyRecords,
  ownerMark,
  powershellQuote,
  shellQuote,
  type Waits,
  waitsIn
} from "./install/command.ts"
export { commandsOfEdit } from "./install/contents.ts"
export * from "./install/define-installer.ts"
export * from "./install/detect.ts"
export {
  type Change,
  filesInUse,
  type Installable,
  type InstallOptions,
  installsAt,
  plannedCommands,
  plannedTexts,
  type Site
} from "./install/installation.ts"
export { installedPaths, type LedgerEntry, readLedger } from "./install/ledger.ts"
export { asManaged, managedSite } from "./install/managed.ts"
export * from "./install/mcp.ts"
export { mcpFile } from "./install/mcp-entry.ts"
export * from "./install/releases.ts"
export * as Shape from "./install/shape.ts"
export * from "./install/status.ts"
export * from "./install/status-line.ts"
export { readToml } from "./install/toml-entries.ts"
export {
  type Edit,
  type HookCommand,
  hookTimeoutSeconds,
  type ManagedCheck,
  type McpCommand,
  type McpFile,
  type Outranking,
  type SettingsEntry
} from "./installer.ts"
export * from "./module-installer.ts"
