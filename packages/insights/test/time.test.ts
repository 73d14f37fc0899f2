import { conversationOf, deriveSession } from "@hookline/core"
import { expect, it } from "vitest"
import { seeded } from "../../../test/support/seeded.js"
import { findTimeSpent } from "../src/index.ts"
import { timeOfSession } from "../src/time/time-spent.ts"
import { asked, at, call, eventsOf, prompt, says, step } from "./story.ts"

const timeOf = (...steps) => timeOfSession(conversationOf(deriveSession(eventsOf(steps))))
const inSeconds = (parts) =>
  Object.fromEntries(Object.entries(parts).flatMap(([part, ms]) => (ms ? [[part, ms / 1000]] : [])))
const partsOf = (...steps) => inSeconds(timeOf(...steps).parts)
const commandsIn = ({ commands }) => commands.map(({ name, calls, ms }) => [name, calls, ms / 1000])

const task = { name: "Task", kind: "subagent" }
const read = (path) => ({ name: "Read", kind: "read", paths: [path] })
const ended = (second) => step(second, "turn.ended")

it.each([
  [
    "a turn, the wait for the next prompt, and a break",
    [prompt(0), call(5, 65, "go test ./..."), says(72), prompt(172), says(175), prompt(5175)],
    { model: 15, commands: 60, person: 100, away: 5000 }
  ],
  ["a question", [prompt(0), call(1, 41, { name: "AskUserQuestion", kind: "other" })], { model: 1, person: 40 }],
  ["a refusal", [call(0, 20, "rm -r build", { outcome: "denied" })], { person: 20 }],
  ["an edit that waited for approval", [call(0, 90, { name: "Edit", kind: "edit" })], { person: 90 }],
  ["a run that the agent timed", [call(0, 100, "make", { durationMs: 40_000 })], { person: 60, commands: 40 }],
  ["a command that outlasts any time limit", [call(0, 900, "gofmt -l .")], { unclear: 900 }],
  ["a quick command that took minutes", [call(0, 100, "mkdir out")], { unclear: 100 }],
  [
    "a command that asked for long",
    [call(0, 500, { name: "Bash", kind: "shell", command: "make", input: { timeout: 600_000 } })],
    { commands: 500 }
  ],
  ["a sleep and a look", [call(0, 61, "sleep 60 && gh run view 7")], { polling: 61 }],
  ["a short sleep before work", [call(0, 61, "sleep 1 && make")], { commands: 61 }],
  ["a loop that waits", [call(0, 99, "until curl -s localhost; do sleep 1; done")], { polling: 99 }],
  ["one look", [call(0, 1, "gh pr view 7")], { commands: 1 }],
  ["the same look again", [call(0, 1, "gh pr view 7"), call(1, 2, "gh pr view 7")], { polling: 2 }],
  [
    "background work that wakes the agent",
    [says(0), ended(0), step(300, "notification"), says(304)],
    { polling: 300, model: 4 }
  ],
  ["a reminder that the agent is idle", [says(0), ended(0), step(60, "notification"), prompt(90)], { person: 90 }],
  [
    "a subagent and its command",
    [call(0, 100, task), call(10, 40, "make", {}, { subagent: "a" })],
    { subagents: 70, commands: 30 }
  ],
  [
    "a server that is left running",
    [call(0, 400, "vite", { durationMs: 399_000 }), call(10, 11, "make"), call(20, 21, "make"), ended(22), prompt(500)],
    { model: 19, commands: 3, person: 478 }
  ]
])("divides the time of %s", (_, steps, expected) => {
  expect(partsOf(...steps)).toEqual(expected)
})

it.each([
  ["cd api && CGO_ENABLED=0 go test ./... 2>&1 | tail -20", "go test"],
  ["pnpm run lint --fix", "pnpm lint"],
  ["timeout 60 npx vitest run a.test.ts", "vitest run"],
  ["python3 -m pytest -q", "python3 -m pytest"],
  ["node scripts/build.js --cli", "node build.js"],
  ["go build ./... && go test ./...", "go build + go test"],
  ["until curl -s localhost; do sleep 1; done; npx playwright test", "playwright test"],
  ['sleep 1 && go test -run "retry until ok" ./...', "go test"],
  ["git log --format=%h | while read hash; do git fetch; done", "git fetch"],
  ["rg TODO src | head", "rg"]
])("files %s under %s", (command, name) => {
  expect(commandsIn(timeOf(call(0, 5, command)))).toEqual([[name, 1, 5]])
})

it("gives calls that overlap their time once", () => {
  const spent = timeOf(call(0, 10, "go vet"), call(0, 70, "go test"), call(70, 75, "go test"))
  expect(commandsIn(spent)).toEqual([
    ["go test", 2, 65],
    ["go vet", 1, 10]
  ])
})

it("finds a file that is read again with the same text, while the context still has it", () => {
  const shows = (second, tool, output, rest) => call(second, second + 1, tool, { output }, rest)
  const { rereads } = timeOf(
    ...[shows(0, read("/a.ts"), "one"), shows(2, read("/a.ts"), "one"), shows(4, read("/a.ts"), "two")],
    ...[
      shows(6, read("/a.ts"), "two", { subagent: "x" }),
      step(8, "compaction.started"),
      shows(9, read("/a.ts"), "two")
    ],
    ...[11, 13, 15].map((second) => shows(second, "nl -ba src/b.go | sed -n '1,9p'", "package b")),
    shows(16, read("/a.ts"), "File unchanged since last read."),
    ...[17, 19].map((second) => shows(second, "cat c.txt && make", "done"))
  )
  expect(rereads).toEqual([
    { path: "/work/shop/src/b.go", times: 2, characters: 18 },
    { path: "/a.ts", times: 2, characters: 3 }
  ])
})

it("always adds up to the length of the session", () => {
  const below = seeded(21)
  const tools = ["go test", "sleep 9", "ls", task, read("/a"), { name: "ask_user", kind: "other" }]
  for (let round = 0; round < 200; round++) {
    const steps = Array.from({ length: 12 }, (_, nth) => {
      const [second, rest] = [1 + below(3000) + nth / 100, below(4) ? {} : { subagent: "a" }]
      const result = below(3) ? {} : { durationMs: below(900_000) + 0.5 }
      const made = call(second, second + below(999), tools[below(tools.length)], result, rest)
      return [prompt(second), says(second, rest), ended(second), step(second, "notification"), made, made][below(6)]
    })
    const { parts, totalMs, commands, tools: others } = timeOf(prompt(0), ...steps, says(4100))
    const sum = (rows) => rows.reduce((total, { ms }) => total + ms, 0)
    expect([totalMs, sum(commands), sum(others)]).toEqual([4_100_000, parts.commands, parts.tools])
    expect(Math.min(...Object.values(parts))).toBeGreaterThanOrEqual(0)
  }
})

it("sums sessions within a filter, without a subagent's own session, and counts those without times", async () => {
  const inChild = { session: "child", parentSession: "s" }
  const steps = [
    ...[prompt(0), call(10, 50, "make"), call(50, 90, task), call(60, 70, "make", {}, inChild)],
    ...[call(0, 5, "make", {}, { session: "t" }), says(9, { session: "u", timeInferred: true })]
  ]
  const spentIn = (filter) => asked(steps, findTimeSpent(filter))
  const all = await spentIn({})
  expect([all.sessions, all.undated, inSeconds(all.parts)]).toEqual([3, 1, { model: 10, commands: 45, subagents: 40 }])
  expect(inSeconds((await spentIn({ since: Date.parse(at(30)), until: Date.parse(at(55)) })).parts)).toEqual({
    commands: 20,
    subagents: 5
  })
  expect(inSeconds((await spentIn({ kind: "shell" })).parts)).toEqual({ commands: 45 })
})
