// The `hookline` program. A hook must start fast, so it has a bundle of its own, without the commands or the store.
import { basename, dirname } from "node:path"
import { askDaemon, type Unanswered } from "@hookline/hook-runtime/client"
import { bundle } from "./bundle.ts"
import { runCached } from "./code-cache.ts"
import { readerNames } from "./reader-names.ts"
import { printStatusLine } from "./statusline/print.ts"

const [command = "", ...rest] = process.argv.slice(2)
const wantsHelp = rest.includes("--help") || rest.includes("-h")
const isHook = (command === "hook" && !wantsHelp) || /^--(decide|daemon|plugins|run)$/.test(command)
const needsWholeProgram = rest.some((word) => /^--(completions|relay)(=|$)/.test(word))
const isReader = readerNames.some((name) => name === command) && !needsWholeProgram

// Every run pays for all the code in the cache, so only the commands that run often add theirs.
const isTypical =
  /^(hook|--decide|--run|report|status|stats|list|sessions|paths|search|show|usage|backfill|--drain)$/.test(command)

// An agent runs its status line after every message, so that loads nothing more. Any other use gets the command's help.
const isStatusLine =
  command === "statusline" &&
  /^(--source [\w-]+( --managed-by=\S+)?)?$/.test(rest.join(" ")) &&
  !process.getBuiltinModule("node:tty").isatty(0)

// Windows has no launcher to name the home, and an agent may lack the variable. The copy that it starts lies in the home.
const ownHome = process.platform === "win32" && basename(bundle.folder) === "runtime" && dirname(bundle.folder)
if (ownHome) process.env.HOOKLINE_HOME = ownHome

const run = (name: string) => runCached(name, isTypical && !wantsHelp ? command : undefined)
const runHook = (unanswered?: Unanswered) => (run("hook.cjs") as Partial<typeof import("./hook.ts")>).main?.(unanswered)

if (isStatusLine) printStatusLine(rest[1])
else if (!isHook) run(isReader ? "readers.cjs" : "cli.cjs")
else if (ownHome && command === "hook") void askDaemon(rest, ownHome, bundle.build).then(runHook)
else runHook()
