// Commands here are only planned, never run.
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { exampleEvent, makePolicyEngine } from "../src/index.ts"
import { scriptOf } from "../src/work/script.ts"
import { timeoutOf } from "../src/work/timeout.ts"
import { layersOf, machine, under, write } from "./support.ts"

it.each([
  ["fmt {files} && lint {files}", 'fmt "$@" && lint "$@"'],
  [`fmt "{files}" '{files}'`, 'fmt "$@" "$@"'],
  [`echo "it's" \\" {files}`, `echo "it's" \\" "$@"`],
  ['test -z "$(gofmt -l {files})"', 'test -z "$(gofmt -l "$@")"'],
  ["# don't\nfmt {files}", `# don't\nfmt "$@"`],
  [`echo 'a\\' "b #c" {files}`, `echo 'a\\' "b #c" "$@"`],
  ['sh -c "fmt {files}"', undefined],
  ["sh -c 'fmt {files}'", undefined],
  [`node -e "read('{files}')"`, undefined],
  ['sh -c "a #{files}"', undefined],
  ["sh <<END\nfmt {files}\nEND", undefined],
  ["eval fmt {files}", undefined],
  ["eval \\\n fmt {files}", undefined],
  ["bash -ec {files}", undefined],
  ["f() { echo $" + "{a}; fmt {files}; }; f", undefined],
  ['f() { fmt "$@"; }; f {files}', 'f() { fmt "$@"; }; f "$@"'],
  ["set -- a; fmt {files}", undefined],
  ["set -e; wc -c {files}", 'set -e; wc -c "$@"']
])("passes files to %j as arguments, or refuses it", (run, script) => expect(scriptOf(run)).toBe(script))

it.each([
  [undefined, 60_000],
  [90, 90_000],
  ["1h 30m", 5_400_000],
  ["0s", undefined],
  ["1d", undefined],
  [600_000, undefined],
  ["soon", undefined]
])("reads the timeout %j", (timeout, millis) => expect(timeoutOf({ timeout })).toBe(millis))

it.each([
  ["match: { command: a }, action: deny, timeout: 5s", "this rule has none"],
  ["match: { kind: edit }, run: 'a {file}'", "{file} stands for nothing"],
  ["run: a", 'has no "match"'],
  ["match: { command: a }, run: a, attempts: 1.5", "whole number"],
  ["match: { command: a }, run: a, action: allow", "never approves"],
  ["match: { command: a }, run: a, background: true, action: deny", "only recorded"],
  ["match: { type: session.started }, run: 'a {files}'", "stands for nothing"]
])("refuses %s", (rule, message) => expect(layersOf(`rules: [{ id: a, ${rule} }]`)).rejects.toThrow(message))

it("names an event on which no command can run", async () => {
  const [{ flaws }] = await layersOf("rules: [{ id: a, match: { type: thought }, run: a }]")
  expect(flaws).toMatchObject([{ message: "No command can run on a thought event." }])
})

it("does not take a rule's action before its command has failed", async () => {
  const decide = await under("rules: [{ id: a, match: { command: ls }, run: a, action: deny }]")
  expect(await decide("ls")).toMatchObject({ action: "pass" })
})

it("plans a command with the files of a shell command, once for a call, and for one that may be its business", async () => {
  const { files, options, project, run } = machine()
  const rules = [
    { id: "format", match: { type: "tool.finished", kind: "edit", path: "*.ts" }, run: "fmt {files}" },
    { id: "guard", match: { command: "git push" }, run: "guard" }
  ]
  write(files.user, JSON.stringify({ rules }))
  for (const name of ["a.ts", "b.ts"]) write(join(project, name), "")
  const planned = async (command, type) => {
    const tasks = []
    const planner = { add: (work) => tasks.push(...work.tasks) }
    await run(
      Effect.flatMap(makePolicyEngine(options), ({ judge }) =>
        judge(exampleEvent({ command, type }, project), { project, planner })
      )
    )
    return tasks.map(({ rule, files }) => [rule, ...files])
  }
  expect(await planned("cat b.ts > a.ts; touch gone.ts", "tool.finished")).toEqual([["format", join(project, "a.ts")]])
  expect(await planned("cat b.ts", "tool.finished")).toEqual([])
  expect(await planned("git push", "tool.requested")).toEqual([["guard"]])
  expect(await planned("git push", "permission.requested")).toEqual([])
  expect(await planned("$(".repeat(100), "tool.requested")).toEqual([["guard"]])
})

it("does not let a computed name past a guard that wants the files", async () => {
  const decide = await under("rules: [{ id: a, match: { kind: delete, path: 'db/**' }, run: 'check {files}' }]")
  expect(await decide("rm db/$F")).toMatchObject({ action: "ask", rule: "on_opaque" })
  expect(await decide("rm db/one")).toMatchObject({ action: "pass" })
})
