// The session and search pages of one shared relay, on what every agent really recorded.
import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { launchBrowser } from "../support/browser.js"
import { ndjson } from "../support/events.js"
import { makeMachine, repository } from "../support/machine.js"
import { createToken, startRelay } from "../support/relay.js"

const tour = "5e253d5d-5c8b-4508-8036-98d7004c377b"
const fixture = (agent, path) => join(repository, `packages/source-${agent}/test/fixtures`, path)

/** Lays a fixture out in a home. A `.sql` file stands for its database. */
const layOut = async (from, to) => {
  if (!from.endsWith(".sql")) cpSync(from, to, { recursive: true })
  const dumps = from.endsWith(".sql")
    ? [[from, to]]
    : readdirSync(to, { recursive: true }).flatMap((name) =>
        name.endsWith(".sql") ? [[join(to, name), join(to, name.slice(0, -4))]] : []
      )
  for (const [dump, path] of dumps) {
    mkdirSync(dirname(path), { recursive: true })
    const database = await openDatabase(path)
    database.exec(readFileSync(dump, "utf8"))
    database.close()
  }
}

const histories = [
  ["claude", "history", ".claude/projects/p"],
  ["codex", "sessions/resumed/history", ".codex/sessions"],
  ["copilot", "history", ".copilot/session-state"],
  ["cursor-sqlite", "3-bubble-rows/User", ".config/Cursor/User"],
  ["gemini", "sessions/resumed/project", ".gemini/tmp/project"],
  ["opencode", "opencode-db.sql", ".local/share/opencode/opencode.db"]
]

const ingestHooks = async (machine, agent, session) => {
  const lines = readFileSync(fixture(agent, `sessions/${session}/hooks.jsonl`), "utf8")
    .trim()
    .split("\n")
  const input = ndjson(lines.map((line) => JSON.parse(line).payload))
  expect(await machine.hookline(["ingest", "--source", agent], { input })).toMatchObject({ status: 0 })
}

const [central, laptop] = [makeMachine(), makeMachine()]
const faults = []
let [browser, relay, page, token] = []

beforeAll(async () => {
  for (const [agent, from, to] of histories) await layOut(fixture(agent, from), join(central.env.HOME, to))
  await central.ok("backfill")
  await central.ok("ingest", fixture("cursor", "stream/tools-buffered.ndjson"))
  // These two keep no history, and Claude Code's calls are now seen by two routes.
  await ingestHooks(central, "kiro", "v3")
  await ingestHooks(central, "windsurf", "cascade")
  await ingestHooks(central, "claude", "tour")
  token = await createToken(central, "me", "admin")
  ;[browser, relay] = await Promise.all([launchBrowser(), startRelay(central)])

  const forward = { url: relay.url, token: await createToken(central, "laptop", "ingest"), content: true }
  laptop.write("home/.hookline/config.yaml", JSON.stringify({ forward }))
  await laptop.ok("backfill", "--path", fixture("claude", "history"))
  await laptop.ok("flush")

  page = await (await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en-US" })).newPage()
  page.setDefaultTimeout(40_000)
  page.on("pageerror", (error) => faults.push(error.message))
  await page.goto(relay.url)
  await page.getByLabel("Token").fill(token)
  await page.keyboard.press("Enter")
  await page.getByRole("heading", { name: "Status" }).waitFor()
}, 240_000)

afterAll(async () => {
  await Promise.all([browser?.close(), relay?.stop()])
  await Promise.all([central.dispose(), laptop.dispose()])
  expect(faults).toEqual([])
})

const ask = async (path) => (await relay.request(token, path)).json()
const addressOf = ({ agent, session, machine = "" }, more = {}) =>
  `#/sessions/${encodeURIComponent(session)}?${new URLSearchParams({ source: agent, ...(machine && { machine }), ...more })}`

/** Goes to an address by way of an empty page, so that nothing of the last one is taken for it. */
const visit = (address, selector) =>
  page.evaluate(
    async ([address, selector]) => {
      const until = async (holds) => {
        for (const end = Date.now() + 40_000; !holds(); await new Promise((resolve) => setTimeout(resolve, 2)))
          if (Date.now() > end) throw new Error(`${address} never showed ${selector}`)
      }
      location.hash = "#/nowhere"
      await until(() => document.querySelector("h1").textContent === "Not found")
      location.hash = address
      await until(() => document.querySelector(selector))
    },
    [address, selector]
  )

const showAll = async (label) => {
  const more = page.getByRole("button", { name: label })
  await expect
    .poll(() => more.evaluateAll((found) => found.map((button) => button.click()).length), { timeout: 40_000 })
    .toBe(0)
}

/** Follows a link, and says what its row shows. */
const open = async (address) => {
  await visit(address, ".timeline [aria-current=true]:not(:has([aria-busy=true]))")
  return page.evaluate(() => {
    const row = document.querySelector(".timeline [aria-current=true]")
    const isInView = (mark) => mark.getBoundingClientRect().top >= 0 && mark.getBoundingClientRect().top < innerHeight
    return {
      id: row.dataset.id,
      tool: row.querySelector(".call-name")?.textContent,
      subject: row.querySelector(".call-subject")?.textContent,
      text: row.textContent,
      hasFocus: document.activeElement === row,
      showsMark: [...row.querySelectorAll("mark")].some(isInView)
    }
  })
}

const results = async (query) => {
  await visit(`#/search?${new URLSearchParams({ ...query, by: "hit" })}`, ".hit")
  await showAll(/^(Show more|Loading…)$/)
  return page.locator(".hit").evaluateAll((hits) =>
    hits.map((hit) => ({
      address: hit.querySelector("a").getAttribute("href"),
      facts: hit.querySelector(".facts").textContent
    }))
  )
}

it("opens `echo hello` from a search for hello, which names its session and project", async () => {
  const found = await results({ q: "hello", source: "claude", kind: "shell", machine: "laptop" })
  const [{ title }] = await ask(`/v1/sessions?session=${tour}&machine=laptop`)
  expect(found[0].facts).toContain("project")
  expect(found[0].facts).toContain(title)
  expect(await open(found[0].address)).toMatchObject({
    subject: "echo hello && touch ran.txt",
    hasFocus: true,
    showsMark: true
  })
})

it("groups results by session as the relay does, and leads to one type and to a session's other hits", async () => {
  const groups = await ask("/v1/search?q=hello&by=session&limit=20")
  await visit("#/search?q=hello", ".found")
  const shown = await page.locator(".found").evaluateAll((all) => all.map((one) => one.querySelectorAll(".hit").length))
  expect(shown).toEqual(groups.map(({ others }) => 1 + others.length))

  await page.getByRole("link", { name: "Calls", exact: true }).click()
  await expect.poll(() => page.locator(".hit a:not(.mono)").count()).toBe(0)

  const { others, more } = (await ask("/v1/search?q=e&by=session&limit=20")).find((group) => group.more > 0)
  await visit("#/search?q=e", ".found")
  await page.getByRole("link", { name: "more in this session" }).first().click()
  await expect.poll(() => page.locator(".items > .hit").count()).toBe(1 + others.length + more)
})

it("opens every search result at its own row, with the match in view", async () => {
  const calls = await ask("/v1/calls?limit=1000")
  const keyOf = ({ machine, id }) => `${machine} ${id}`
  const opened = new Set()
  // Between them, these start a word in every call.
  for (const q of "ehnstmcapb") {
    const [hits, links] = [await ask(`/v1/search?q=${q}&limit=1000`), await results({ q })]
    expect(links).toHaveLength(hits.length)
    for (const [nth, hit] of hits.entries()) {
      if (opened.has(keyOf(hit))) continue
      opened.add(keyOf(hit))
      const row = await open(links[nth].address)
      // A hit by its session's title has nothing to mark.
      const showsMark = new RegExp(`(?<![a-z0-9])${q}`, "i").test(hit.snippet) || expect.any(Boolean)
      expect(row, hit.snippet).toMatchObject({ id: hit.id, hasFocus: true, showsMark })
      const call = calls.find((one) => keyOf(one) === keyOf(hit))
      expect(row.tool, hit.snippet).toBe(hit.type === "call" ? call.tool.name : undefined)
      if (call?.tool.command) expect(row.text).toContain(call.tool.command)
    }
  }
  const said = ({ tool }) => tool.output || tool.error || Object.keys(tool.input ?? {}).length > 0
  expect(calls.filter((call) => said(call) && !opened.has(keyOf(call)))).toEqual([])
  expect([...new Set(calls.map(({ agent }) => agent))].sort().join(" ")).toBe(
    "claude codex copilot cursor gemini kiro opencode windsurf"
  )
})

it("opens the latest call of every path", async () => {
  const calls = await ask("/v1/calls?limit=1000")
  const paths = [...(await ask("/v1/paths?limit=1000")), ...(await ask("/v1/paths?outcome=denied&limit=1000"))]
  expect(paths.length).toBeGreaterThan(8)
  for (const { id, example, lastSeen, cause } of paths) {
    await visit(`#/paths/${id}`, "h1")
    const row = await open(await page.getByRole("link", { name: "Open the latest call" }).getAttribute("href"))
    const { tool, time } = calls.find((call) => call.id === row.id && call.machine === example.machine)
    const outcome = cause.kind === "denied" ? "denied" : "failed"
    expect([row.id, row.tool, time, tool.outcome]).toEqual([example.id, tool.name, lastSeen, outcome])
  }
})

it("gives every session as many rows as it counts", async () => {
  for (const session of await ask("/v1/sessions?limit=1000")) {
    await visit(addressOf(session), ".timeline")
    await showAll(/^Show later/)
    const count = (selector) => page.locator(`.timeline > li > ${selector}`).count()
    const [prompts, messages, calls, failed] = await Promise.all(
      [".prompt", ".reply", ".call", ".call:has(.badge.bad)"].map(count)
    )
    expect(session).toMatchObject({ prompts, messages, calls, failed })
  }
})

it("shows the session that a second machine forwarded, apart from the relay's own copy", async () => {
  await visit("#/sessions?machine=laptop", "tbody a")
  expect(await page.locator("tbody tr").allTextContents()).toEqual([expect.stringContaining("laptop")])
  await page.locator("tbody a").click()
  await page.getByRole("link", { name: "Edits" }).click()
  await page.locator(".diff del").waitFor()
  expect(await page.locator(".diff :is(ins, del)").allTextContents()).toEqual(["hello", "beta", "gamma"])
  await page.locator(".page-head").getByText("laptop").waitFor()
  await visit("#/team?by=machine", "tbody a")
  expect(await page.locator("tbody a").allTextContents()).toContain("laptop")
})

describe("a made-up session", () => {
  const session = { agent: "claude", session: "made-up" }
  const numbered = (count) => Array.from({ length: count }, (_, nth) => `line ${nth + 1}`).join("\n")
  const reason = "Open a review instead. (hookline rule: no-force)"
  const push = { id: "push", name: "Bash", kind: "shell", command: "git push -f" }
  const error = `The model is overloaded.\n${"Try again later. ".repeat(40)}\nRequest 7f3a`
  const finished = (tool) => ({ type: "tool.finished", tool: { outcome: "ok", ...tool } })
  const events = [
    { type: "prompt.submitted", text: "Ship it" },
    ...Array.from({ length: 60 }, () => ({ type: "message", text: "Working." })),
    finished({ name: "Bash", kind: "shell", command: "seq", output: `${numbered(649)}\nmedlar\n${numbered(300)}` }),
    finished({ name: "Write", kind: "edit", paths: ["/f"], input: { content: `${numbered(400)}\ndamson` } }),
    finished({ name: "Grep", kind: "search", input: { pattern: "sloe\\d+" } }),
    finished({ name: "WebFetch", kind: "fetch", input: { url: "https://example.com/bullace" } }),
    { id: "asked", type: "tool.requested", tool: push },
    {
      type: "decision.made",
      tool: push,
      decision: { request: "asked", action: "deny", applied: "deny", rule: "no-force", reason }
    },
    finished({ ...push, outcome: "denied", error: `PreToolUse:Bash hook error: ${reason}` }),
    { type: "turn.ended", status: "ok", subagent: "helper" },
    { type: "turn.ended", status: "failed", error }
  ]
  beforeAll(async () => {
    // An hour apart, from noon where the browser is.
    const timeOf = (nth) => new Date(2026, 0, 1, 12 + nth).toISOString()
    const shared = (nth) => ({
      v: 1,
      id: `e${nth}`,
      via: "hook",
      time: timeOf(nth),
      receivedAt: timeOf(nth),
      ...session
    })
    await central.hookline(["ingest"], { input: ndjson(events.map((event, nth) => ({ ...shared(nth), ...event }))) })
  })

  it.each([
    ["medlar", "Bash", "medlar"],
    ["damson", "Write", "damson"],
    ["sloe\\d", "Grep", "sloe\\d"],
    ["example.com/bullace", "WebFetch", "example.com/bullace"],
    ["no-force", "Bash", "no-force"],
    ["a review", "Bash", "a review"]
  ])("shows %s marked and in view, by Search and by Find", async (text, tool, marked) => {
    const found = await results({ q: text, session: session.session })
    expect(found).toHaveLength(1)
    expect(await open(found[0].address)).toMatchObject({ tool, showsMark: true })

    await visit(addressOf(session), ".timeline")
    await page.getByRole("searchbox").fill(text)
    const mark = page.locator(".timeline mark").last()
    expect(await mark.textContent()).toBe(marked)
    expect(await page.locator(".timeline .call-name").allTextContents()).toEqual([tool])
    for (const shown of [mark, page.locator("input:focus")])
      expect((await shown.boundingBox()).y).toSatisfy((top) => top >= 0 && top < 800)
  })

  it("names a denial's rule once, opens a failed turn's error whole, and marks each new day", async () => {
    await visit(addressOf(session, { view: "trouble" }), ".call-body")
    expect((await page.locator(".call").textContent()).split("no-force")).toHaveLength(2)
    await visit(addressOf(session), ".timeline")
    await showAll(/^Show later/)
    await page.getByRole("button", { name: /^Turn failed/ }).click()
    expect(await page.locator(".timeline pre").textContent()).toBe(error)
    expect(await page.locator(".day").allTextContents()).toEqual(["Jan 2, 2026", "Jan 3, 2026", "Jan 4, 2026"])
  })

  it("tells a subagent's ending from the turn's", async () => {
    await visit(addressOf(session, { at: "end" }), ".timeline")
    expect(await page.locator(".nested .note").allTextContents()).toEqual(["Subagent's turn ended"])
  })

  it("says so when a link's row is gone", async () => {
    await visit(addressOf(session, { at: "pruned" }), "[role=alert]")
    expect(await page.locator(".timeline [aria-current=true]").count()).toBe(0)
  })
})

it("counts a fork's own rows, and shows those that it copied when asked", async () => {
  const copy = readFileSync(fixture("claude", `history/${tour}.jsonl`), "utf8").replaceAll(tour, "fork")
  const own = {
    type: "user",
    sessionId: "fork",
    uuid: "own",
    timestamp: "2026-12-30T00:00:00Z",
    message: { content: "Go on" }
  }
  central.write("home/.claude/projects/p/fork.jsonl", copy + ndjson([own]))
  await central.ok("backfill")
  await visit(addressOf({ agent: "claude", session: "fork" }), ".timeline")
  expect(await page.locator(".timeline :is(.prompt, .reply, .call)").allTextContents()).toEqual(["PromptGo on"])
  await page.getByRole("link", { name: /^Show its \d+ rows/ }).click()
  await page.locator(".call", { hasText: "echo hello" }).waitFor()
})
