// What the operators `redact` and `capture` do, as plain functions.
export type { Layout } from "./content.ts"
export {
  type CaptureSettings,
  captureEvents,
  eventLayout,
  plainToolName,
  withoutContent
} from "./pipeline/operators.ts"
export { redactBrokenJson, redactEvent, redactValue } from "./pipeline/redact.ts"
export { redactText } from "./pipeline/secrets.ts"
export * from "./pipeline/tracked.ts"
