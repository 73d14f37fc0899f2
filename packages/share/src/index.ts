export * from "./hand-over.ts"
export type { RecordedSession } from "./recorded.ts"
export * from "./render.ts"
