// macOS has bash 3.2, which no package offers. So the shell text that we install is read for what that version cannot do.
import { spawnSync } from "node:child_process"
import { expect, it } from "vitest"
import { hookCommand } from "../../packages/core/src/install/command.ts"
import { mcpCommand } from "../../packages/core/src/install/mcp-entry.ts"
import { withStatusLine } from "../../packages/core/src/install/status-line-text.ts"
import { launcherPath, setUp } from "../support/deciding.ts"

/** ShellCheck's codes for `-nt` and `$RANDOM`, which POSIX lacks and bash 3.2 has. */
const inOldBash = [3013, 3028]

const beyondPosix = (script: string): Array<string> => {
  const { stdout, error } = spawnSync("shellcheck", ["--shell=sh", "--format=json", "-"], { input: script })
  if (error) throw new Error("This test needs ShellCheck. On Debian: apt-get install shellcheck")
  return JSON.parse(stdout.toString())
    .filter(({ code, level }) => level === "error" || (code >= 3000 && !inOldBash.includes(code)))
    .map(({ line, message }) => `${line}: ${message}`)
}

/** bash 3.2 finds the end of `$(` by counting brackets and quotes, also those in patterns, comments and here-documents. */
const misparsed = (script: string): Array<string> =>
  script.match(/\$\((?!\()(?:[^()]|\([^()]*\))*?(?:\bcase\s|\s#|<<)/g) ?? []

/** Where a function is called with a descriptor above 2 closed, bash 3.2 hands a copy of it to every program inside. */
const leaking = (script: string): Array<string> =>
  Array.from(script.matchAll(/(\w+)\(\) \{/g)).flatMap(
    ([, name]) => script.match(new RegExp(`(?<![\\w$-])${name} .* [3-9][<>]&-`, "g")) ?? []
  )

/** ShellCheck takes `&>>` for POSIX's `&` and `>>`. */
const appendingBoth = (script: string): Array<string> => script.match(/&>>/g) ?? []

const faultsIn = (script: string) => [beyondPosix, misparsed, leaking, appendingBoth].flatMap((find) => find(script))

it.each([
  `echo "\${1,,}"`,
  "declare -A seen",
  "mapfile lines",
  "a |& b",
  "a &>>log",
  "case $a in a) b ;;& esac",
  "exec {fd}>log",
  "nap() { sleep 9 & }; nap 1 3>&-",
  "a=$(case $b in b) echo c ;; esac)",
  "a=$(b $(c) # it's\n)",
  "a=$(cat <<E\nit's\nE\n)"
])("refuses %j", (script) => expect(faultsIn(script)).not.toEqual([]))

it("finds nothing of the kind in the launcher, or in the commands that start it", async () => {
  const { machine } = await setUp("")
  const program = { launcher: "/launcher.sh" }
  const statusLines = ["{}", '{"statusLine":{"command":"own"}}'].map(
    (settings) => JSON.parse(withStatusLine(settings, program, "claude")).statusLine.command.split("'")[1]
  )
  const hooks = (["user", "project"] as const).map(
    (scope) => hookCommand(program, { agent: "claude", neutral: "{}", event: "Stop", scope }).argv[2]
  )
  for (const script of [
    machine.read(launcherPath),
    mcpCommand(program, "/", "project").args[1],
    ...hooks,
    ...statusLines
  ]) {
    expect(script).toMatch(/launcher|\$0/)
    expect(faultsIn(script)).toEqual([])
  }
})
