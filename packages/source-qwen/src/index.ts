export { installer } from "./installer.ts"
export { plugin, source } from "./plugin.ts"
export { translator } from "./translator.ts"
