// The histories of Codex, OpenCode, Gemini CLI and Copilot, from their usual places into a record.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { countOnce, pipeline } from "@hookline/core"
import { flushRecord, importHistory, queries, replayCalls, takePostedHook, withRecord } from "@hookline/record"
import { Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { describe, expect, it } from "vitest"
import { useCollector } from "../../../test/support/collector.ts"
import { collect, figuresIn, figuresOf } from "../../../test/support/counted.ts"
import { ndjson } from "../../../test/support/events.js"
import { scratchHome } from "../../../test/support/in-process.ts"
import { Decider } from "../../hook-runtime/src/index.ts"
import { openDatabase } from "../../sqlite/src/index.ts"
import { openPolicy } from "../src/index.ts"

const fixture = (path) => join(import.meta.dirname, "fixtures", path)
const listed = (stream) => Effect.map(Stream.runCollect(stream), (all) => Array.from(all))

const useHome = (env = {}) => {
  const home = scratchHome({ env: { OTEL_EXPORTER_OTLP_PROTOCOL: "http/json", ...env } })
  const collecting = useCollector()
  const ask = (question) => home.run(withRecord(Effect.flatMap(Store, question)))
  const place = (path) => {
    mkdirSync(dirname(join(home.user, path)), { recursive: true })
    return join(home.user, path)
  }
  const inputBy = async (by) => {
    const sums = {}
    for (const { group, input } of await ask((store) => store.usage(by))) sums[group] = (sums[group] ?? 0) + input
    return sums
  }
  return {
    ...home,
    ask,
    place,
    inputBy,
    save: (path, records) => writeFileSync(place(path), ndjson(records)),
    backfill: async (path?, ...sources) => {
      const summaries = await home.run(withRecord(importHistory({ path, sources })))
      // Whatever the history, a program that counts it by itself gets the record's figures.
      const events = await collect(pipeline(await ask((store) => listed(store.events())), countOnce))
      expect(figuresOf(events)).toEqual(await ask(figuresIn))
      // And so does a collector.
      const collector = await collecting
      home.write("config.yaml", `otlp: { endpoint: "${collector.url}" }`)
      await home.run(withRecord(flushRecord({ within: "30 seconds" })))
      collector.expectToHave(await ask(figuresIn))
      return summaries
    },
    calls: async () => (await ask((store) => listed(store.calls()))).reverse()
  }
}

const imported = async (...paths) => {
  const home = useHome()
  for (const path of paths)
    expect(await home.backfill(path, "codex")).toMatchObject([{ errors: [], skipped: 0, unknown: [] }])
  return home
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.(jsonl|zst)$/.test(name))
    .map((name) => join(folder, name))
    .sort()

const bothOrders = [
  ["the original first", (files) => files],
  ["the fork first", (files) => files.toReversed()]
]

describe("Codex", () => {
  it("has the command, the patch and the MCP call of its scripts", async () => {
    expect(
      (await (await imported(fixture("codex/rollout-scripts.jsonl"))).calls()).map(({ tool }) => tool)
    ).toMatchObject([
      { kind: "shell", command: "ls src", output: "cart.ts\n", durationMs: 200 },
      { kind: "edit", paths: ["/home/dev/shop/src/basket.ts"], outcome: "ok" },
      { kind: "mcp", server: "tracker", outcome: "ok", output: "Ticket 7" }
    ])
  })

  it("has late outcomes, no repeated wait, and a patch that no policy takes for shell text", async () => {
    const home = await imported(fixture("codex/rollout-outcomes.jsonl"))
    expect((await home.calls()).map(({ tool }) => tool)).toMatchObject([
      { command: "make test", outcome: "failed", exitCode: 2 },
      { command: "make build", outcome: "ok", output: "built\n" },
      { command: "pip install ruff", outcome: "failed" },
      { kind: "edit", paths: ["/home/dev/shop/src/cart.py"], outcome: "failed" }
    ])
    expect((await home.ask((store) => store.stats())).loops).toEqual([])
    home.write("policy.yaml", "version: 1\non_opaque: ask\nuse: [destructive-commands]")
    const replayed = await home.ask(() =>
      Effect.flatMap(openPolicy(), ({ engine }) => listed(replayCalls(engine, queries.calls.rows({}, {}))))
    )
    expect(replayed.map(({ would }) => would)).toEqual(Array(4).fill(undefined))
  })

  it("judges a patch by its files, and a command beside it or typed into a process as a command", async () => {
    const home = useHome()
    const rules = "rules: [{ id: lock, match: { kind: edit, path: '**/*.lock' }, action: deny }]"
    home.write("policy.yaml", `version: 1\non_opaque: deny\nuse: [destructive-commands]\n${rules}`)
    const isDenied = async (tool_name, tool_input) => {
      const call = { hook_event_name: "PreToolUse", session_id: "s", cwd: home.user, tool_name, tool_input }
      const request = { agent: "codex", payload: Buffer.from(JSON.stringify(call)) }
      const answer = await home.run(Effect.provide(takePostedHook(request, {}), Decider.layer()).pipe(withRecord))
      return JSON.stringify(answer).includes("block")
    }
    const patch = (file, after = "") => ({
      command: `apply_patch <<'E'\n*** Begin Patch\n*** Add File: ${file}\n+git reset --hard "\n*** End Patch${after}`
    })
    expect([
      await isDenied("Bash", patch("a.md")),
      await isDenied("Bash", patch("a.lock")),
      await isDenied("Bash", patch("a.lock", "\nE\nls")),
      await isDenied("Bash", patch("a.md", "\nE\ngit reset --hard")),
      await isDenied("write_stdin", { session_id: 1, chars: "git reset --hard\n" })
    ]).toEqual([false, true, true, true, true])
    const piped = (file, after) => ({ command: patch(file, after).command.replace(/.*/, "cat <<'E' | apply_patch") })
    expect([
      await isDenied("Bash", piped("a.md", "\nE")),
      await isDenied("Bash", piped("a.lock", "\nE")),
      await isDenied("Bash", piped("a.lock", "\nE\nls")),
      await isDenied("Bash", piped("a.md", "\nE\ngit reset --hard"))
    ]).toEqual([false, true, true, true])
    const hereString = (file, after) => ({
      command: `@'\n*** Begin Patch\n*** Add File: ${file}\n+it's\n*** End Patch\n'@ | apply_patch; ${after}`
    })
    expect([
      await isDenied("powershell", hereString("a.md", "dir")),
      await isDenied("powershell", hereString("a.lock", "dir")),
      await isDenied("powershell", hereString("a.md", "git reset --hard"))
    ]).toEqual([false, true, true])
  })

  it("keeps the repository of its worktrees, and a call's own folder", async () => {
    const home = await imported(fixture("codex/worktrees"))
    expect(await home.ask((store) => store.team("repo"))).toMatchObject([
      { name: "git.example.com/acme/shop", sessions: 2 }
    ])
    expect(Object.values(await home.inputBy("project"))).toEqual([2000])
    expect((await home.calls()).find(({ session }) => session.endsWith("205"))).toMatchObject({
      cwd: "/home/dev/shop-hotfix",
      tool: { input: { workdir: "/home/dev/shop-hotfix" } }
    })
  })

  it("reads a compressed rollout, and adds nothing where it had read the plain one", async () => {
    const [packed] = filesIn(fixture("codex/compressed"))
    expect(await (await imported(packed)).inputBy("day")).toEqual({ "2026-11-02": 3000 })
    const home = useHome()
    const path = home.place(".codex/sessions/rollout-a.jsonl")
    cpSync(filesIn(fixture("codex/replay-without-turns"))[0], path)
    await home.backfill()
    rmSync(path)
    cpSync(packed, `${path}.zst`)
    expect(await home.backfill()).toMatchObject([{ units: 1, unchanged: 0, imported: 0, errors: [] }])
    writeFileSync(`${path}.zst`, readFileSync(packed).subarray(0, 60))
    expect(await home.backfill()).toMatchObject([
      { errors: [{ message: expect.stringContaining("cannot be decompressed") }] }
    ])
  })

  describe.each(bothOrders)("with %s", (_, inOrder) => {
    it.each(["replay-without-turns", "replay-moves-the-day"])(
      "counts %s once, each part on its own day",
      async (name) => {
        const home = await imported(...inOrder(filesIn(fixture(`codex/${name}`))))
        expect(await home.inputBy("day")).toEqual({ "2026-11-02": 3000, "2026-11-05": 400 })
      }
    )

    const days = ["2026-11-02", "2026-11-05", "2026-11-08"]
    /** An id that holds its time, as Codex's do. */
    const idAt = (day, ms) =>
      (Date.parse(`${day}T12:00:00Z`) + ms).toString(16).padStart(12, "0").replace(/.{8}/, "$&-") +
      "-7000-8000-000000000000"
    const randomId = (day, ms) => `${day.replaceAll("-", "")}-000${ms}-4000-8000-000000000000`

    /** Three threads, each a copy of the one before and one more turn. */
    const chain = ({ idOf = idAt, hasTurns = true, isSubagent = false }) =>
      days.map((today, depth) => {
        const meta = (n) => {
          const parent = n > 0 ? { forked_from_id: idOf(days[n - 1], 0) } : {}
          const spawned = isSubagent &&
            n > 0 && { session_id: idOf(days[0], 0), parent_thread_id: parent.forked_from_id }
          return [
            "session_meta",
            { id: idOf(days[n], 0), cli_version: hasTurns ? "0.144.2" : "0.50.0", ...parent, ...spawned }
          ]
        }
        const turn = (day, n) => {
          const info = { total_token_usage: { total_tokens: n + 1 }, last_token_usage: { input_tokens: 10 ** n } }
          return [
            ...(hasTurns ? [["event_msg", { type: "task_started", turn_id: idOf(day, 1) }]] : []),
            ["event_msg", { type: "user_message", message: "Go on." }],
            ["response_item", { type: "function_call", name: "exec_command", call_id: day, arguments: '{"cmd":"ls"}' }],
            ["response_item", { type: "function_call_output", call_id: day, output: "src" }],
            ["event_msg", { type: "token_count", info }],
            ["event_msg", { type: "agent_message", message: "Done." }]
          ]
        }
        const own = days.slice(0, depth + 1)
        // The first line is written only once the first turn has begun.
        return [...own.map((_, n) => meta(n)).reverse(), ...own.flatMap(turn)].map(([type, payload], n) => ({
          timestamp: new Date(Date.parse(`${today}T12:00:01Z`) + n).toISOString(),
          type,
          payload
        }))
      })

    const importChain = async (files) => {
      const home = useHome()
      for (const [n, lines] of files.entries()) {
        home.save(`.codex/sessions/rollout-${n}.jsonl`, lines)
        await home.backfill()
      }
      return home
    }

    it.each([
      ["forks", {}],
      ["forks from before turns had ids", { hasTurns: false }],
      ["subagents", { isSubagent: true }],
      ["subagents whose ids hold no time", { isSubagent: true, idOf: randomId }]
    ])("counts a chain of %s once", async (_, shape) => {
      const home = await importChain(inOrder(chain(shape)))
      expect(await home.inputBy("day")).toEqual({ [days[0]]: 1, [days[1]]: 10, [days[2]]: 100 })
      const [sessions, prompts] = shape.isSubagent ? [1, 1] : [3, 3]
      expect(await home.ask((store) => store.stats())).toMatchObject({ sessions, prompts, messages: 3, calls: 3 })
      if (!shape.isSubagent) expect(Object.values(await home.inputBy("session")).sort()).toEqual([1, 10, 100])
    })

    it("counts the copies of a fork whose original is gone, on the days of their turns", async () => {
      const home = await importChain(inOrder(chain({}).slice(1)))
      expect(await home.inputBy("day")).toEqual({ [days[0]]: 1, [days[1]]: 10, [days[2]]: 100 })
    })
  })

  it("loses nothing of a lone fork whose ids hold no time", async () => {
    const home = await imported(fixture("codex/replay-moves-the-day/sessions"))
    expect(await home.inputBy("day")).toEqual({ "2026-11-05": 3400 })
  })
})

const [monday, thursday] = ["2026-11-02T12:00:00.000Z", "2026-11-05T12:00:00.000Z"]
const later = (time, ms) => new Date(Date.parse(time) + ms).toISOString()
const [first, second] = ["a", "b"].map((letter) => `${letter.repeat(8)}-0000-4000-8000-000000000000`)

const expectForkedOnce = async (home, parentSession?) => {
  expect(await home.inputBy("day")).toEqual({ "2026-11-02": 800, "2026-11-05": 50 })
  expect(await home.inputBy("session")).toEqual({ [first]: 800, [second]: 50 })
  const sessions = await home.ask((store) => store.sessions())
  expect(sessions.map((session) => [session.prompts, session.parentSession])).toEqual([
    [1, parentSession],
    [1, undefined]
  ])
}

describe("OpenCode", () => {
  const sql = readFileSync(fixture("opencode-db.sql"), "utf8")
  const execute = async (path, statements) => {
    const database = await openDatabase(path)
    database.exec(statements)
    database.close()
    return path
  }

  it("is found under the name in OPENCODE_DB, a channel's name or any other, and by a path", async () => {
    for (const [OPENCODE_DB, path] of [
      ["work.db", "work.db"],
      ["../elsewhere/history", "../elsewhere/history"],
      [":memory:", "opencode-dev.db"],
      [undefined, "work.db"]
    ]) {
      const home = useHome({ OPENCODE_DB })
      await execute(home.place(".local/share/opencode/plugin.db"), "CREATE TABLE notes (id)")
      const file = await execute(home.place(`.local/share/opencode/${path}`), sql)
      expect(await home.backfill()).toMatchObject([{ units: 1, errors: [] }])
      expect(await home.inputBy("day")).toEqual({ "2026-11-02": 800 })
      const other = useHome()
      await other.backfill(file)
      expect(await other.inputBy("day")).toEqual({ "2026-11-02": 800 })
    }
  })

  it.each(bothOrders)("counts a fork that was made in another folder once, with %s", async (_, inOrder) => {
    const turn = (session, time, input) => {
      const [at, id] = [Date.parse(time), `${session}-${input}`]
      const rows = [
        ["message", `'${id}u'`, { role: "user", time: { created: at } }],
        ["part", `'${id}p', '${id}u'`, { type: "text", text: "Go on." }],
        ["message", `'${id}a'`, { role: "assistant", time: { created: at + 1, completed: at + 2 } }],
        ["part", `'${id}q', '${id}a'`, { type: "step-finish", tokens: { input } }]
      ]
      return rows
        .map(
          ([table, ids, data]) =>
            `INSERT INTO ${table} VALUES (${ids}, '${session}', ${at}, ${at}, '${JSON.stringify(data)}');`
        )
        .join("")
    }
    const session = (id, folder, time) =>
      `INSERT INTO session VALUES ('${id}', NULL, '${folder}', 'New session - ${time}', ${Date.parse(time) - 5}, ${Date.parse(time)});`
    const rows = [
      session(first, "/orchard", monday) + turn(first, monday, 800),
      session(second, "/orchard/rows", thursday) + turn(second, monday, 800) + turn(second, thursday, 50)
    ]
    const home = useHome()
    await execute(
      home.place(".local/share/opencode/opencode.db"),
      sql.replace(/INSERT.*/s, "") + inOrder(rows).join("")
    )
    await home.backfill()
    await expectForkedOnce(home, first)
    expect((await home.ask((store) => store.sessions())).map(({ title }) => title)).toEqual(["Go on.", "Go on."])
  })
})

describe("Gemini CLI", () => {
  it("is found in the home of its macOS sandbox", async () => {
    const home = useHome()
    cpSync(fixture("gemini-chat.jsonl"), home.place(".cache/.gemini/tmp/orchard/chats/session-a.jsonl"))
    await home.backfill()
    expect(await home.inputBy("day")).toEqual({ "2026-11-02": 1200 })
  })

  it.each(bothOrders)("counts a chat that was imported into a new session once, with %s", async (_, inOrder) => {
    const turn = (id, time, input) => [
      { id: id.replace(/0$/, "1"), type: "user", content: "Go on.", timestamp: later(time, 1) },
      { id: id.replace(/0$/, "2"), type: "gemini", content: "Done.", tokens: { input }, timestamp: later(time, 2) }
    ]
    const header = (sessionId, startTime) => ({ sessionId, projectHash: "0", startTime })
    const chats = [
      [header(first, monday), ...turn(first, monday, 800)],
      [header(second, thursday), ...turn(first, monday, 800), ...turn(second, thursday, 50)]
    ]
    const home = useHome()
    for (const chat of inOrder(chats)) {
      home.save(`.gemini/tmp/orchard/chats/session-${chat[0].sessionId}.jsonl`, chat)
      await home.backfill()
    }
    await expectForkedOnce(home)
  })
})

describe("Copilot", () => {
  const turn = (name, time, inputTokens) => [
    { id: `${name}1`, type: "user.message", data: { content: "Go on." }, timestamp: later(time, 1) },
    { id: `${name}2`, type: "session.usage_record", data: { usage: { inputTokens } }, timestamp: later(time, 2) }
  ]
  const start = (timestamp) => ({ id: "start", type: "session.start", data: {}, timestamp })
  const original = [start(monday), ...turn("a", monday, 800)]

  it.each(bothOrders)("counts a fork once, with %s", async (_, inOrder) => {
    const message = `Forked from "Rows" (${first}) as "Rows (fork)" (${second}).`
    const note = { id: "note", type: "session.info", data: { infoType: "fork", message }, timestamp: thursday }
    const fork = [start(thursday), ...original.slice(1), note, ...turn("b", thursday, 50)]
    const home = useHome()
    for (const [id, lines] of inOrder([
      [first, original],
      [second, fork]
    ])) {
      home.save(`.copilot/session-state/${id}/events.jsonl`, lines)
      await home.backfill()
    }
    await expectForkedOnce(home, first)
  })

  it("is found where older versions kept it, and counts once after a newer one has moved it", async () => {
    const older = useHome()
    older.save(`.copilot/session-state/${first}.jsonl`, original)
    const home = useHome({ XDG_STATE_HOME: older.user })
    await home.backfill()
    expect(await home.inputBy("session")).toEqual({ [first]: 800 })
    home.save(`.copilot/session-state/${first}/events.jsonl`, original)
    expect(await home.backfill()).toMatchObject([{ units: 2, imported: 0 }])
  })
})
