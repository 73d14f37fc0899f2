import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { hookCommand } from "@hookline/core/install"
import { expectDamageReported, readOutput, sandboxWith, tally, usageIn } from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, source } from "../src/index.ts"

const fixture = (name: string) => new URL(`fixtures/${name}`, import.meta.url)

it("reads its headless output", () => {
  const { events, problems } = readOutput(source, fixture("output.jsonl"))
  const calls = ["Execute failed", "Execute failed", "Execute ok"]
  expect([problems, tally(events)]).toEqual([[], { calls, prompts: 1, messages: 1 }])
  expect(usageIn(events)).toMatchObject({ input: 410, output: 90, cacheRead: 4000 })
})

it("ends a run that is cut off as failed", () => {
  const start = readFileSync(fixture("output.jsonl"), "utf8").split("\n").slice(0, 3).join("\n")
  expect(readOutput(source, start).events.at(-1)).toMatchObject({ type: "turn.ended", status: "failed" })
})

it("reports damage in its history", () =>
  expectDamageReported(
    source.history,
    fileURLToPath(fixture("sessions/tour/history/fe9ad7d5-c9f9-4a10-97d4-6f029f74da44.jsonl"))
  ))

const command = (event: string) =>
  hookCommand({ launcher: "/l.sh" }, { agent: "droid", neutral: "{}", event, scope: "user" })
const [ours, theirs] = [command("Stop").text, "./check.sh"].map((text) => [
  { hooks: [{ type: "command", command: text }] }
])

it.each([
  ["ours hides the user's", ours, theirs, "settings.json"],
  ["the user's hides ours", theirs, ours, "hooks.json"]
])("notices when %s, and plans to move ours", async (_, first, second, target) => {
  const { run, project } = sandboxWith({
    "home/.factory/hooks.json": { Stop: first },
    "home/.factory/settings.json": { hooks: { Stop: second } }
  })
  const place = { scope: "user", project } as const
  expect(await run(installer.check(place))).toMatchObject([
    { message: expect.stringContaining("hides the hooks for Stop") }
  ])
  const edits = await run(installer.plan({ ...place, options: {}, command }))
  const holding = edits.filter(({ entries }) => entries.some(({ at }) => at.includes("Stop")))
  expect([edits.length, holding.map(({ file }) => file.path.split("/").at(-1))]).toEqual([2, [target]])
})
