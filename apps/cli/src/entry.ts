// The `hookline` program. A hook must start fast, so it has a bundle of its own, without the commands or the store.
import { runCached } from "./code-cache.ts"
import { readerNames } from "./reader-names.ts"

const [command = "", ...rest] = process.argv.slice(2)
const wantsHelp = rest.includes("--help") || rest.includes("-h")
const isHook = (command === "hook" && !wantsHelp) || /^--(decide|daemon|plugins|run)$/.test(command)
const isReader = readerNames.some((name) => name === command) && !rest.includes("--completions")

// Every run pays for all the code in the cache, so only the commands that run often add theirs.
const isTypical = /^(hook|--decide|--run|report|stats|list|sessions|paths|search|show|usage|backfill|--drain)$/.test(
  command
)

runCached(isHook ? "hook.cjs" : isReader ? "readers.cjs" : "cli.cjs", isTypical && !wantsHelp ? command : undefined)
