// The `hookline` program. A hook must start fast, so it has a bundle of its own, without the commands or the store.
import { runCached } from "./code-cache.ts"
import { readerNames } from "./reader-names.ts"
import { printStatusLine } from "./statusline/print.ts"

const [command = "", ...rest] = process.argv.slice(2)
const wantsHelp = rest.includes("--help") || rest.includes("-h")
const isHook = (command === "hook" && !wantsHelp) || /^--(decide|daemon|plugins|run)$/.test(command)
const isReader = readerNames.some((name) => name === command) && !rest.includes("--completions")

// Every run pays for all the code in the cache, so only the commands that run often add theirs.
const isTypical =
  /^(hook|--decide|--run|report|status|stats|list|sessions|paths|search|show|usage|backfill|--drain)$/.test(command)

// An agent runs its status line after every message, so that loads nothing more. Any other use gets the command's help.
const isStatusLine =
  command === "statusline" &&
  /^(--source [\w-]+( --managed-by=\S+)?)?$/.test(rest.join(" ")) &&
  !process.getBuiltinModule("node:tty").isatty(0)

if (isStatusLine) printStatusLine(rest[1])
else
  runCached(isHook ? "hook.cjs" : isReader ? "readers.cjs" : "cli.cjs", isTypical && !wantsHelp ? command : undefined)
