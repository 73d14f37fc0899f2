import { statSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { makeText } from "../support/histories/text.js"
import { cli, until } from "../support/machine.js"
import { claudeCall, claudeFailure, ndjson } from "../support/payloads.ts"
import { seeded } from "../support/seeded.js"
import { filesWith } from "../support/traces.ts"
import { useMachine } from "../support/use-machine.ts"

let count = 0
const start = Date.UTC(2026, 0, 10, 12)
const event = (second, type, rest = {}) => {
  const time = new Date(start + second * 1000).toISOString()
  return {
    v: 1,
    id: `e${++count}`,
    type,
    agent: "claude",
    via: "hook",
    time,
    receivedAt: time,
    session: "s",
    cwd: "/home/dev/shop",
    ...rest
  }
}
const call = (second, command, outcome, rest = {}) =>
  event(second, "tool.finished", {
    tool: { id: `c${second}`, name: "Bash", kind: "shell", command, outcome, ...rest },
    merge: { fingerprint: command }
  })

const withEvents = async (...events) => {
  const machine = useMachine()
  expect(await machine.hookline(["ingest"], { input: ndjson(...events) })).toMatchObject({ status: 0 })
  return machine
}

describe("usage", () => {
  const used = (second, session, model, usage) =>
    event(second, "usage.reported", { session, model, usage: { scope: "response", ...usage } })
  const million = { input: 1e6, output: 1e6, cacheRead: 1e6, cacheWrite: 1e6 }
  const events = [
    used(0, "reported", "claude-sonnet-4-5", { ...million, costUsd: 1.5 }),
    used(13 * 3600, "estimated", "Claude Sonnet 4.5", million),
    used(1, "unknown", "homemade-1", { input: 2e6, costUsd: 0 })
  ]

  it("takes the vendor's cost, else a marked estimate, and never calls an unknown model free", async () => {
    const machine = await withEvents(...events)
    // Anthropic's list above 200,000 tokens: $6 in, $22.50 out, $0.60 to read the cache and $7.50 to write it.
    const rows = await machine.json("usage", "--by", "session")
    expect(rows).toMatchObject(Array(3).fill({ agent: "claude", project: "/home/dev/shop" }))
    expect(rows.map(({ agent, project, ...figures }) => figures)).toEqual([
      { session: "estimated", ...million, costUsd: 36.6, estimatedUsd: 36.6, estimated: true, unpriced: [] },
      { session: "reported", ...million, costUsd: 1.5, reportedUsd: 1.5, estimated: false, unpriced: [] },
      {
        session: "unknown",
        input: 2e6,
        output: 0,
        cacheRead: 0,
        cacheWrite: 0,
        estimated: false,
        unpriced: ["homemade-1"]
      }
    ])
    expect(await machine.ok("usage", "--by", "model")).toMatch(/homemade-1 .* unpriced\ntotal .* ~\$38.10 \+ unpriced/)
    await machine.ok("config", "set", "prices", "{ homemade-1: { input: 2, output: 4 } }")
    expect(await machine.json("usage", "--by", "agent")).toMatchObject([
      { agent: "claude", costUsd: 42.1, unpriced: [] }
    ])
  })

  it("groups by the local day", async () => {
    const machine = await withEvents(...events)
    const daysIn = async (TZ) =>
      JSON.parse((await machine.hookline(["usage", "--json"], { env: { TZ } })).stdout).map(({ day }) => day)
    expect([await daysIn("UTC"), await daysIn("EST5")]).toEqual([["2026-01-11", "2026-01-10"], ["2026-01-10"]])
  })

  it("estimates what came after a session's last reported cost", async () => {
    const machine = await withEvents(events[0], used(5, "reported", "claude-sonnet-4-5", { output: 1e6 }))
    expect(await machine.json("usage")).toMatchObject([{ reportedUsd: 1.5, estimatedUsd: 15 }])
  })
})

it("finds slow tools, long turns and loops, alike with and without a time filter", async () => {
  const machine = await withEvents(
    event(0, "prompt.submitted", { text: "short" }),
    call(1, "ls", "ok", { durationMs: 10 }),
    event(5, "turn.ended"),
    event(100, "prompt.submitted", { text: "long" }),
    ...[101, 103, 105].flatMap((second) => [
      call(second, "make", "failed", { durationMs: 30 }),
      call(second + 1, `edit ${second}`, "unknown")
    ]),
    event(400, "turn.ended"),
    event(401, "turn.ended", { via: "stream", timing: { totalMs: 299_000 } })
  )
  const stats = await machine.json("stats")
  expect(stats).toMatchObject({
    byTool: [{ tool: "Bash", calls: 7, meanMs: 25, maxMs: 30 }],
    longestTurns: [
      { prompt: "long", durationMs: 299_000 },
      { prompt: "short", durationMs: 5000 }
    ],
    loops: [{ tool: { command: "make" }, count: 3, failed: 3 }]
  })
  expect(await machine.json("stats", "--since", "2026-01-01")).toEqual(stats)
  expect(await machine.ok("stats")).toMatch(/3 \(43%\) +0 +3 \(43%\)/)
})

describe("search", () => {
  const events = [
    event(30, "prompt.submitted", { text: "修复登录页面的错误 in the Café" }),
    event(20, "message", { text: "Before\0after the NUL" }),
    event(9, "tool.requested", { tool: { id: "c10", name: "Bash", kind: "shell", command: "curl localhost:8080" } }),
    call(10, "curl localhost:8080", "failed", { error: "\x1b[31mECONNREFUSED\x1b[0m after 3 tries" }),
    call(0, "cat log", "ok", { output: `${"filler ".repeat(50_000)}needle after all` })
  ]

  it("finds each thing once, best first, with a snippet", async () => {
    const machine = await withEvents(...events)
    const found = async (...args) => (await machine.json("search", ...args)).map(({ snippet }) => snippet)
    expect(await found("localhost:8080")).toEqual([expect.stringContaining("curl localhost:8080")])
    expect(await found("after")).toEqual([
      "Before after the NUL",
      expect.stringContaining("ECONNREFUSED"),
      expect.stringMatching(/^….{0,60}needle after all$/)
    ])
    expect(await found("after", "--outcome", "ok")).toHaveLength(1)
    expect(await found("after", "--limit", "2")).toHaveLength(2)
    for (const text of ["登录", "页", "CAFE 错误", "econnref"]) expect(await found(text), text).toHaveLength(1)
    for (const text of ["录登", '"', "a OR", "NEAR(", "'; DROP TABLE events; --", "words:x *", "%"])
      expect(await found(text), text).toEqual([])
  })

  it("shows sessions, and takes an argument with spaces as a phrase", async () => {
    const said = (session, ...texts) =>
      texts.map((text, nth) => event(nth, "prompt.submitted", { id: `${session}-${nth}`, session, text }))
    const machine = await withEvents(
      ...said("wanted", "Raise the rate limit\x1b[2J", ...[1, 2, 3, 4].map((nth) => `Is rate limit ${nth} right?`)),
      ...said("other", "Limit the rate")
    )
    const [words, phrase, list] = await Promise.all(
      [["rate", "limit"], ["rate limit", "--type", "prompt"], ["limit raise"]].map((args) =>
        machine.hookline(["search", ...args])
      )
    )
    expect(words.stdout).toMatch(
      /^Raise the rate limit\n.* · wanted\n( {2}prompt .*\n){3} {2}and 2 more\n\nLimit the rate\n.* · other\n/
    )
    expect(words.stdout).not.toContain("\x1b")
    expect([phrase.stdout.includes("wanted"), phrase.stdout.includes("other")]).toEqual([true, false])
    expect([list.stdout, list.stderr]).toEqual([
      expect.stringContaining("wanted"),
      expect.stringContaining("each word is looked for by itself")
    ])
  })
})

it("shows a session as Markdown in which recorded text stays text", async () => {
  const machine = await withEvents(
    event(0, "prompt.submitted", { text: "```\n![x](http://example.com/x)", title: "<b>*hi*" }),
    call(1, "ls", "ok", { output: "a.txt" })
  )
  const markdown = await machine.ok("show", "s", "--format", "markdown")
  expect(markdown).toContain("# \\<b>\\*hi\\*\n")
  expect(markdown).toContain("> ```\n> ![x](http://example.com/x)\n> ```\n")
  expect(markdown).toContain("<details><summary>1 call: Bash</summary>\n\n**Bash** `ls`\n")
  expect(await machine.ok("show", "s", "--format", "html")).toContain("<h1>&lt;b&gt;*hi*</h1>")
  expect(await machine.ok("show", "s", "--brief")).toContain("## Goal")
})

it("follows hooks live", async () => {
  const machine = await withEvents(call(0, "earlier", "ok"))
  const commands = await machine.install("claude")
  const tail = machine.hookline(["tail"])
  let seen = ""
  tail.child.stdout.on("data", (chunk) => (seen += chunk))
  await until(() => seen.includes("earlier"), "the last lines")
  await machine.fire(commands.PreToolUse, claudeCall("make"))
  await machine.fire(commands.PostToolUseFailure, claudeFailure("make", "no rule"))
  await until(() => seen.includes("no rule"), "the failure")
  tail.child.kill("SIGINT")
  expect((await tail).stdout).toMatch(/earlier ok\n.*make …\n.*make failed\n +no rule\n$/)
})

describe("prune", () => {
  // It does not compress, so the file is large to begin with.
  const { noise } = makeText(seeded(1))
  const line = (nth, timestamp) => ({
    type: "user",
    sessionId: "s",
    uuid: `u${nth}`,
    timestamp,
    message: { content: `word${nth} ${noise(8000)}` }
  })
  const old = Array.from({ length: 400 }, (_, nth) => line(nth, "2020-01-01T00:00:00Z"))
  const setUp = async () => {
    const machine = useMachine()
    machine.write("home/.claude/projects/p/s.jsonl", ndjson(...old, line(400, new Date().toISOString())))
    await machine.ok("backfill")
    expect(await machine.json("search", "word399")).toHaveLength(1)
    return machine
  }

  it("deletes, gives the space back, and is not undone by a backfill", async () => {
    const machine = await setUp()
    const database = join(machine.hooklineHome, "hookline.db")
    const before = statSync(database).size
    expect((await machine.hookline(["prune"])).status).toBe(2)
    expect(await machine.json("prune", "--until", "30d", "--dry-run")).toEqual({ sessions: 1, events: 400, spared: 0 })
    expect(await machine.json("prune", "--until", "30d")).toEqual({ sessions: 1, events: 400, spared: 0 })
    expect(statSync(database).size).toBeLessThan(before / 3)
    expect(filesWith(machine.hooklineHome, "word399")).toEqual([])
    machine.write("moved/s.jsonl", machine.read("home/.claude/projects/p/s.jsonl"))
    await machine.ok("backfill", "--path", join(machine.root, "moved"))
    expect([(await machine.json("report")).prompts, await machine.json("search", "word399")]).toEqual([1, []])
    await machine.ok("prune", "--session", "s")
    expect(await machine.json("sessions")).toEqual([])
  })

  it("follows the retention setting by itself", async () => {
    const machine = await setUp()
    await machine.ok("config", "set", "retention", "90d")
    machine.write("home/.claude/projects/p/t.jsonl", ndjson({ ...line(500, "2021-01-01T00:00:00Z"), sessionId: "t" }))
    expect(await machine.json("report")).toMatchObject({ sessions: 1, prompts: 1 })
  })
})

it("completes commands and flags in bash", async () => {
  const machine = useMachine()
  const complete = (...words) =>
    `COMP_WORDS=(hookline ${words.join(" ")}); COMP_CWORD=${words.length}; $(complete -p hookline | sed 's/.*-F \\([^ ]*\\).*/\\1/') hookline; echo "\${COMPREPLY[*]}"`
  const script = [
    `eval "$('${process.execPath}' '${cli}' completions bash)"`,
    complete("sess"),
    complete("list", "--outc")
  ].join("\n")
  expect((await machine.run("bash", ["-c", script])).stdout).toBe("sessions\n--outcome\n")
  for (const shell of ["zsh", "fish"]) expect(await machine.ok("completions", shell)).toContain("backfill")
})
