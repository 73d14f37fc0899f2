export type { RelayLink } from "./link.ts"
export * from "./policy.ts"
export * from "./report.ts"
export * from "./sink.ts"
