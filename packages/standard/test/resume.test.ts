import { execFileSync } from "node:child_process"
import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { Host } from "@hookline/core"
import { withRecord } from "@hookline/record"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { commandText, planResume } from "../src/index.ts"

const home = scratchHome()
const [shop, bin] = ["shop", "bin"].map((name) => join(home.user, name))
const touch = (path: string) => {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, "", { mode: 0o755 })
}
for (const path of [join(shop, "src/a"), ...["claude", "codex", "opencode"].map((name) => join(bin, name))]) touch(path)
touch(join(home.user, ".claude/projects", shop.replace(/[^a-zA-Z0-9]/g, "-"), "moved.jsonl"))

const time = "2026-03-04T05:06:07.000Z"
const events = [
  ["claude", "moved", { cwd: join(shop, "src") }],
  [
    "claude",
    "moved",
    { type: "other", text: undefined, raw: { compact_summary: "<analysis>Hm</analysis><summary>Half done</summary>" } }
  ],
  ["claude", "deleted"],
  ["codex", "plain"],
  ["codex", "fork", { parentSession: "plain" }],
  ["codex", "gone", { cwd: join(home.user, "gone") }],
  ["codex", "remote", { origin: { machine: "laptop" } }],
  ["codex", "--yolo"],
  ["codex", "bare", { text: undefined }],
  ["opencode", "parent", { type: "subagent.started", subagent: "child" }],
  ["opencode", "child", { parentSession: "parent" }],
  ["kiro", "auto-1", { sessionInferred: true }],
  ["gemini", "uninstalled"],
  ["windsurf", "editor"]
].map(([agent, session, fields], at) => ({
  ...{ v: 1, id: `e${at}`, via: "hook", time, receivedAt: time, agent, session, cwd: shop },
  ...{ type: "prompt.submitted", text: "Add tax", ...fields }
}))
await home.run(withRecord(Effect.flatMap(Store, (store) => store.append(events))))

const plan = (id: string, request = {}, facts = {}) =>
  home.run(
    withRecord(planResume({ id, owner: {}, ...request })).pipe(
      Effect.updateService(Host, (host) => ({
        ...host,
        which: (name) => Effect.map(host.exists(join(bin, name)), (is) => (is ? name : undefined)),
        ...facts
      })),
      Effect.catchTag("ResumeError", ({ message }) => Effect.succeed(message))
    )
  )

const offer = /`--in AGENT.*one of claude, codex, opencode\.$/

it("resumes a session from the folder in which its agent finds it", async () => {
  expect(await plan("mov")).toMatchObject({ command: ["claude", "--resume", "moved"], folder: shop, obstacles: [] })
  expect(await plan("plain", { target: "codex" })).toMatchObject({
    command: ["codex", "resume", "plain"],
    folder: shop
  })
})

it("warns that an agent may have deleted a session, and lets it try", async () => {
  const { notes, obstacles, ifItFails } = await plan("deleted")
  expect([notes, obstacles]).toEqual([[expect.stringMatching(/may have deleted/)], []])
  expect(ifItFails).toMatch(offer)
})

it("resumes a subagent's parent, and a fork itself", async () => {
  expect(await plan("child")).toMatchObject({
    command: ["opencode", "--session", "parent"],
    notes: [expect.stringMatching(/subagent/)]
  })
  expect((await plan("fork")).command).toEqual(["codex", "resume", "fork"])
})

it.each([
  ["remote", /ran on laptop/],
  ["uninstalled", /no `gemini` on PATH\. Install it with `npm/]
])("says what stands in the way of %s, and offers another agent", async (id, why) => {
  const [obstacle] = (await plan(id)).obstacles
  expect(obstacle).toMatch(why)
  expect(obstacle).toMatch(offer)
})

it.each([
  ["auto-1", /gave this session no id/],
  ["--yolo", /not safe/],
  ["editor", /no command with which Windsurf/]
])("has no command for %s, and offers another agent", async (id, why) => {
  const refusal = await plan(id)
  expect(refusal).toMatch(why)
  expect(refusal).toMatch(offer)
})

it("starts in the current folder only when asked to", async () => {
  for (const [id, target] of [["gone"], ["gone", "claude"], ["remote", "claude"]]) {
    expect((await plan(id, { target })).obstacles).toEqual([expect.stringContaining("`--here`")])
    expect(await plan(id, { target, here: true })).toMatchObject({ folder: undefined, obstacles: [] })
  }
})

it("hands over a brief, also to the session's own agent once that has lost it", async () => {
  const { command } = await plan("moved", { target: "codex" })
  expect(command).toEqual(["codex", expect.stringMatching(/> Add tax\n.*:\n> Half done\n/s)])
  expect((await plan("deleted", { target: "claude" })).command).toEqual([
    "claude",
    expect.stringContaining("> Add tax")
  ])
  expect((await plan("plain", { target: "claude" }, { platform: "win32" })).command[1]).toMatch(/^[^\n"]+$/)
  expect(await plan("bare", { target: "claude" })).toMatch(/nothing to hand over.*capture: metadata/)
  expect(await plan("plain", { target: "windsurf" })).toMatch(offer)
})

it("prints a command in which every word stays one word", () => {
  const words = ["it's $(echo no) `echo no` \\' \\\\ !! \\!x; echo no\n\"a\" * \\", "~", "=ls", "--resume=a", ""]
  const folder = join(home.user, "a'; echo no; '$HOME")
  mkdirSync(folder)
  const command = [process.execPath, "-p", "JSON.stringify([process.cwd(), ...process.argv.slice(1)])", "--", ...words]
  for (const shell of ["sh", "bash"])
    expect(JSON.parse(execFileSync(shell, ["-c", commandText({ folder, command }, "linux")]))).toEqual([
      folder,
      ...words
    ])
  expect(commandText({ folder: "C:\\it's", command: ["acme", "$a"] }, "win32")).toBe(
    "Set-Location -LiteralPath 'C:\\it''s'; if ($?) { & 'acme' '$a' }"
  )
})
