export { layer } from "./client.ts"
export * from "./closing.ts"
export * from "./database.ts"
export type { Database, Row, Statement, Value } from "./engine.ts"
