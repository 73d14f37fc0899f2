import { appendFileSync, existsSync, rmSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { processesIn } from "@hookline/hook-runtime"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { ndjson } from "../../../test/support/payloads.ts"
import { at, call, eventsOf, prompt, start, step } from "../../insights/test/story.ts"
import { catchUpOnQuietSessions, Recorder, withRecord } from "../src/index.ts"
import { startOf } from "../src/live/approved.ts"
import { board } from "../src/live/board.ts"
import { markQuietHistories } from "../src/live/follow.ts"
import { notePresence, withRecords } from "../src/live/presence.ts"
import { standingOf } from "../src/live/standing.ts"
import { saveTally } from "../src/live/tally.ts"
import { desktopCommand } from "../src/notify/desktop.ts"
import { noticeOf } from "../src/notify/notice.ts"

describe("a session's standing", () => {
  const [open] = call(0, 0, "make")
  const [working, inCall, waiting] = [
    [prompt(0)],
    [prompt(0), open],
    [prompt(0), open, step(0, "permission.requested")]
  ]
  const after = (minutes, live, isAlive, history = []) => {
    const signs = { heardAt: at(0), isAlive, now: start + minutes * 60_000 }
    const { state, inferred } = standingOf({ live: eventsOf(live), history: eventsOf(history) }, signs)
    return inferred ? `${state}, ${inferred}` : state
  }

  it.each([
    [29, working, undefined, "working"],
    [31, working, undefined, "idle, silent"],
    [31, working, true, "idle, silent"],
    [31, inCall, undefined, "idle, silent"],
    [239, inCall, true, "working"],
    [241, inCall, true, "idle, silent"],
    [239, waiting, undefined, "waiting"],
    [241, waiting, undefined, "idle, silent"],
    [1000, waiting, true, "waiting"],
    [0, waiting, false, "ended, gone"],
    [0, [prompt(0), step(0, "session.ended")], false, "ended"]
  ])("follows the clock and the process: %#", (minutes, live, isAlive, expected) =>
    expect(after(minutes, live, isAlive)).toBe(expected)
  )

  it("takes an ending that no hook reported from the history, but not an earlier turn's", () => {
    expect(after(1, [prompt(10)], true, [step(11, "turn.ended", { status: "failed" })])).toBe("idle")
    expect(after(1, [prompt(10)], true, [step(9, "turn.ended")])).toBe("working")
  })

  it("stops waiting when only the history has the refusal", () => {
    const refusal = step(5, "tool.finished", { tool: { name: "Bash", kind: "shell", outcome: "denied" } })
    expect([after(1, waiting, true, [refusal]), after(1, inCall, true, [refusal])]).toEqual(["idle", "working"])
  })
})

describe("a session that asked ten seconds ago", () => {
  const ago = (seconds) => new Date(Date.now() - 1000 * seconds)
  const setUp = () => {
    const home = scratchHome()
    const [transcript_path, time] = [join(home.user, "session-1.jsonl"), ago(10).toISOString()]
    const say = (content, date) => {
      const line = { type: "user", sessionId: "session-1", uuid: content, timestamp: date.toISOString() }
      appendFileSync(transcript_path, ndjson({ ...line, message: { role: "user", content } }))
      utimesSync(transcript_path, date, date)
    }
    say("Tidy up", ago(11))
    const events = eventsOf([prompt(0), step(0, "permission.requested")]).map((event) => ({
      ...{ ...event, agent: "claude", session: "session-1", via: "hook" },
      ...{ time, receivedAt: time, raw: { transcript_path } }
    }))
    const records = [{ events, env: {}, caller: {} }]
    const hooks = Effect.flatMap(Recorder, ({ write }) => Effect.zipRight(write(records), notePresence(records)))
    return { home, say, records, hooks }
  }

  it("is idle once it was stopped without a hook, and its history is read only when that has changed", async () => {
    const { home, say, hooks } = setUp()
    const state = async () => (await home.run(withRecord(Effect.zipRight(catchUpOnQuietSessions, board({})))))[0].state
    const wait = () => {
      for (const name of home.list("live")) utimesSync(join(home.root, "live", name), ago(6), ago(6))
    }
    await home.run(withRecord(hooks))
    expect(await state()).toBe("waiting")
    wait()
    expect(await home.run(markQuietHistories)).toBe(false)
    say("[Request interrupted by user]", ago(1))
    expect(await state()).toBe("idle")
  })

  it("does not bring back a home that was purged while a drain had the store open", async () => {
    const { home, records, hooks } = setUp()
    const purge = Effect.sync(() => rmSync(home.root, { recursive: true }))
    await home.run(withRecord(Effect.all([hooks, board({}), purge, notePresence(records), saveTally])))
    expect(existsSync(home.root)).toBe(false)
  })
})

it("names a tool in a notice without content, but not a call's title", () => {
  const about = (name) => noticeOf({ kind: "waiting", event: { tool: { name } } }, { session: "s" }, "A", false).message
  expect(["mcp__db__query", '{"sql":"select secret"}'].map(about)).toEqual([
    "It needs an answer about mcp__db__query.",
    "It needs an answer about a call."
  ])
})

describe("the agent's process", () => {
  const hook = (type, parents, boot = "7") => ({ events: [{ type }], env: {}, caller: { parents, boot } })
  const pidAfter = (...hooks) => withRecords({ env: {}, transcripts: [] }, hooks).pid
  const [begun, prompted] = [hook("session.started", "101 50 40"), hook("prompt.submitted", "102 50 40")]

  it("is not a shell that ran one hook, or one event's two hooks", () => {
    expect(pidAfter(begun)).toBeUndefined()
    expect(pidAfter(prompted, prompted)).toBeUndefined()
    expect(pidAfter(begun, prompted)).toBe(50)
  })

  it("is not the one from before a resume", () => {
    const resumed = hook("session.started", "201 60 30")
    expect(pidAfter(begun, prompted, resumed)).toBeUndefined()
    expect(pidAfter(begun, prompted, resumed, hook("prompt.submitted", "202 60 30"))).toBe(60)
  })
})

it("keeps a notice's words out of every system's script, and markup out of Linux's", () => {
  const notice = { title: '-e "; $(boom)', message: "<b>a\\n</b>" }
  expect(desktopCommand("darwin", notice).slice(-3)).toEqual(["--", notice.title, notice.message])
  expect(desktopCommand("win32", notice).join()).not.toContain("boom")
  expect(desktopCommand("linux", notice).slice(-3)).toEqual(["--", notice.title, "&lt;b&gt;a\\\\n&lt;/b&gt;"])
})

it("takes a command for approved only if it has started below its own agent since the question", () => {
  const listing = (parent, age) =>
    `   50     1 1-02:00:00 agent\n   60    50    10:00 bash\n   70 ${parent} ${age} npm test -- --ci`
  const startWith = (parent, age, command = "cd 'my app' && npm test") =>
    startOf({ event: { time: at(0) } }, command, 50, processesIn(listing(parent, age), start + 60_000))
  expect(startWith(60, "00:20")).toBe(start + 40_000)
  expect([startWith(1, "00:20"), startWith(60, "01:00:20"), startWith(60, "00:20", "npm publish")]).toEqual([
    undefined,
    undefined,
    undefined
  ])
})
