// For writing an agent's adapter, and for the programs that run one.
export type * from "./command-hooks.ts"
export { combineDecisions, isNeutral, strength } from "./decision.ts"
export * as Dialect from "./dialect/index.ts"
export * as Field from "./fields.ts"
export type { Delivery, HookDefinition, TranslatorDefinition } from "./hooks/define-translator.ts"
export * from "./hooks/dispatch.ts"
export { enforceable } from "./hooks/enforce.ts"
export * from "./hooks/example.ts"
export { jsonReply, textReply } from "./hooks/reply.ts"
export * from "./input/database-history.ts"
export * from "./input/decode-record.ts"
export { exportFormat, hookFormat, readFormats } from "./input/formats.ts"
export { limits, parsePayload } from "./input/json.ts"
export type { JsonlHistoryDefinition } from "./input/jsonl-history.ts"
export { makeStamper, type RecordParser, type VendorRecord } from "./input/parser.ts"
export * from "./input/unknown-kinds.ts"
export * from "./input/values.ts"
export { type Observation, type Provenance, toEvent } from "./observation.ts"
export { faultInEvent } from "./plain/event-fault.ts"
export { loadPlugin, pluginParts, registryOf } from "./registry.ts"
export type { Choice, Headless, McpServer, Notice, PlanEntry, Progress, TurnRequest, TurnStart } from "./runner.ts"
export {
  anyShellIn,
  embeddedFields,
  mcpServerOf,
  type NativeCall,
  nativePath,
  ownFolder,
  parseEmbedded,
  patchPaths,
  resolvePath,
  shellIn,
  textOf,
  trailingExitCode
} from "./tool.ts"
export * from "./unlisted/shape.ts"
export * from "./work.ts"
