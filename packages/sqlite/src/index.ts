export { layer } from "./client.ts"
export * from "./database.ts"
