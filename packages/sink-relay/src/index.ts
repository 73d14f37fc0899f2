export type { RelayLink } from "./link.ts"
export * from "./policy.ts"
export * from "./sink.ts"
