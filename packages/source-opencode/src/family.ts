// What the adapter of a fork of OpenCode 1 is built from.
export { type Edition, kilo } from "./editions.ts"
export { historyOf } from "./history.ts"
export { hooks } from "./hooks.ts"
export { installerOf } from "./installers.ts"
export { jsonOutputOf } from "./stream.ts"
export { summaryIn } from "./summary.ts"
export { toolNames } from "./tools.ts"
export { translatorOf } from "./translators.ts"
