// The contract between plugins and the programs that compose them, and the names that the manual shows.
export { Decision, pass } from "./decision.ts"
export { type ConversationEvent, conversationOf, type Entry, entriesOf } from "./derive/conversation.ts"
export * from "./derive/session.ts"
export * from "./errors.ts"
export * from "./event.ts"
export * from "./guard.ts"
export * from "./history.ts"
export { defineTranslator } from "./hooks/define-translator.ts"
export { exitReply, jsonReply, textReply } from "./hooks/reply.ts"
export * from "./host.ts"
export { defineSource } from "./input/formats.ts"
export { defineJsonlHistory } from "./input/jsonl-history.ts"
export { defineStreamFormat } from "./input/parser.ts"
export { planInstall, planUninstall } from "./install/installation.ts"
export {
  type Finding,
  Installer,
  type InstallerService,
  type InstallRequest,
  type Place,
  type Releases,
  type SettingsFile
} from "./installer.ts"
export { countOnce } from "./pipeline/count-once.ts"
export { batch, capture, metadataOnly, type Operator, redact, trackTools } from "./pipeline/operators.ts"
export type { Checkpoint } from "./plain/checkpoint.ts"
export * from "./plain/define-history.ts"
export * from "./plain/define-hook.ts"
export * from "./plain/define-plugin.ts"
export type { HistoryFile, ReadFile } from "./plain/history-file.ts"
export * from "./plain/pipeline.ts"
export { type ReadableSource, streamEvents } from "./plain/read.ts"
export { type HistoryOptions, streamHistory } from "./plain/read-history.ts"
export type { Awaitable, PlainHost, Roots } from "./plain/roots.ts"
export * from "./plugin.ts"
export { type LoadedPlugin, Registry, type RegistryService } from "./registry.ts"
export { Runner, type RunnerService } from "./runner.ts"
export * from "./sink.ts"
export * from "./source.ts"
export { describeTool, exitResult, kindsByName } from "./tool.ts"
export * from "./touches.ts"
export * from "./translator.ts"
