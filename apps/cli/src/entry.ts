// The `hookline` program. A hook must start fast, so it has a bundle of its own, without the commands or the store.
import { createRequire } from "node:module"

const [command = "", ...rest] = process.argv.slice(2)
const wantsHelp = rest.includes("--help") || rest.includes("-h")
const isHook = (command === "hook" && !wantsHelp) || command === "--decide" || command === "--daemon"

createRequire(import.meta.url)(isHook ? "./hook.cjs" : "./cli.cjs")
