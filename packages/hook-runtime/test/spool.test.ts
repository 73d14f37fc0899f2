import { readFileSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { Sink } from "@hookline/core"
import { limits } from "@hookline/core/adapter"
import { Progress } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { callEvents } from "../../../test/support/events.js"
import { scratchHome } from "../../../test/support/in-process.ts"
import { claudeCall } from "../../../test/support/payloads.ts"
import { drain, hasUnfinishedRecord, runHook, spoolEvents, takeSpool } from "../src/index.ts"

/** A record as the launcher writes it. Without a verdict, not even an empty one, it is unfinished. */
const recordOf = (payload, verdict?, agent = "claude") =>
  [
    `hookline-spool-1\0agent=${agent}\0nonce=n\0$GITHUB_RUN_ID=7\0\0`,
    typeof payload === "string" ? payload : JSON.stringify(payload),
    verdict === undefined ? "" : `\0\0${verdict}\0hookline-end\0`
  ].join("")

const denial = JSON.stringify({ index: 0, decision: { action: "deny", applied: "deny", rule: "r" } })

const takeFrom = async (home) => {
  const taken = []
  await home.run(takeSpool((batch) => Effect.sync(() => taken.push(...batch))))
  return taken
}

const age = (path, ms) => utimesSync(path, new Date(Date.now() - ms), new Date(Date.now() - ms))

it("gives a hook's events, its variables, and the verdict that its agent was given", async () => {
  const home = scratchHome()
  home.write("spool/1.1", recordOf(claudeCall("ls"), denial))
  const [{ events, env }] = await takeFrom(home)
  expect(env).toEqual({ GITHUB_RUN_ID: "7" })
  expect(events).toMatchObject([
    { type: "tool.requested", tool: { command: "ls" } },
    { type: "decision.made", via: "hook", decision: { request: events[0].id, applied: "deny", rule: "r" } }
  ])
  expect(home.list("spool")).toEqual([])
})

it("keeps a record until it has been stored, and gives the same ids again", async () => {
  const home = scratchHome()
  home.write("spool/1.1", recordOf(claudeCall("ls"), denial))
  const offered = await home.run(Effect.flip(takeSpool(Effect.fail)))
  expect(home.list("spool")).toEqual(["1.1"])
  expect(await takeFrom(home)).toEqual(offered)
})

it("takes a large spool in batches, with progress, and removes only those that were kept", async () => {
  const [home, shown] = [scratchHome(), []]
  for (let pid = 1; pid <= 2500; pid++) home.write(`spool/${pid}.1`, recordOf(claudeCall("ls"), ""))
  const show = () => Effect.succeed((...progress) => Effect.sync(() => void shown.push(progress.join("/"))))
  const keepTwo = () => (shown.length < 2 ? Effect.void : Effect.fail("full"))
  expect(await home.run(Effect.flip(Effect.provideService(takeSpool(keepTwo), Progress, show)))).toBe("full")
  expect([shown, home.list("spool").length]).toEqual([["1000/2500", "2000/2500"], 500])
})

it("tells two deliveries of the same bytes apart, and gives the older first", async () => {
  const home = scratchHome()
  home.write("spool/1.1", recordOf(claudeCall("ls"), ""))
  age(home.write("spool/2.1", recordOf(claudeCall("ls"), "")), 5000)
  const [first, second] = (await takeFrom(home)).flatMap(({ events }) => events)
  expect(first.id).not.toBe(second.id)
  expect(Date.parse(second.time) - Date.parse(first.time)).toBeGreaterThan(4000)
})

it("has a record without its trailer salvaged by age, not while it may still be written", async () => {
  const home = scratchHome()
  const path = home.write("spool/1.1", recordOf(claudeCall("ls")))
  expect([await takeFrom(home), await home.run(hasUnfinishedRecord)]).toEqual([[], true])
  age(path, 60_000)
  expect(await takeFrom(home)).toMatchObject([{ events: [{ tool: { command: "ls" } }] }])
})

it("gives a payload that cannot be read with its cause, and with what the agent was told", async () => {
  const home = scratchHome()
  home.write("spool/1.1", recordOf("no JSON", denial))
  const unreadable = { agent: "claude", text: "no JSON", told: "deny", reason: expect.stringContaining("JSON") }
  expect(await takeFrom(home)).toMatchObject([{ events: [], unreadable }])
})

it("leaves the user's own files, and the records of a plugin that may yet load", async () => {
  const home = scratchHome({ plugins: [{ id: "acme", apiVersion: 0 }] })
  home.write("spool/notes.txt", "mine")
  home.write("spool/1.1", recordOf({}, "", "acme"))
  expect([await takeFrom(home), home.list("spool")]).toEqual([[], ["1.1", "notes.txt"]])
})

it("carries finished events with their CI run, and no other variable", async () => {
  const [home, events] = [scratchHome(), callEvents({ session: "s", calls: 1 })]
  await home.run(spoolEvents(events, { CI_PIPELINE_ID: "8", API_KEY: "private" }))
  expect(readFileSync(join(home.root, "spool", home.list("spool")[0]), "utf8")).not.toContain("private")
  expect(await takeFrom(home)).toEqual([{ events, env: { CI_PIPELINE_ID: "8" } }])
})

it("reads finished events whole, although they repeat the text of the largest payload", async () => {
  const [home, text] = [scratchHome(), "a".repeat(limits.bytes * 0.7)]
  const [request] = callEvents({ session: "s", calls: 1, command: text })
  await home.run(spoolEvents([{ ...request, raw: text }]))
  expect((await takeFrom(home)).map(({ events }) => events[0].raw.length)).toEqual([text.length])
})

it("lets a program with no store answer a hook, and drain it into its own Sink without secrets", async () => {
  const [home, events] = [scratchHome(), []]
  home.write("policy.yaml", "rules: [{ id: no-curl, match: { command: curl }, action: deny }]")
  const payload = Buffer.from(JSON.stringify(claudeCall("curl https://me:hunter2hunter2@example.com")))
  const reply = await home.run(runHook({ agent: "claude", event: "PreToolUse", payload, script: "unused" }))
  expect(JSON.parse(reply.stdout).hookSpecificOutput.permissionDecision).toBe("deny")

  const sink = { write: (batch) => Effect.sync(() => events.push(...batch)) }
  expect(await home.run(Effect.provideService(drain({}), Sink, sink))).toBe(1)
  expect(events.map(({ type }) => type)).toEqual(["tool.requested", "decision.made"])
  expect(JSON.stringify(events)).not.toContain("hunter2")
})
