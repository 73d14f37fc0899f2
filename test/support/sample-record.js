// A month of invented work by four agents, the same on every run but for its dates. For the page's tests and pictures.

const projects = ["orchard", "ledger-api", "tidepool", "field-notes"]
const agents = [
  { agent: "claude", model: "claude-sonnet-4-5", names: ["Bash", "Read", "Edit", "Grep"], reportsCost: true },
  { agent: "codex", model: "gpt-5", names: ["shell", "read_file", "apply_patch", "grep_files"] },
  { agent: "cursor", model: "in-house-1", names: ["Shell", "Read", "StrReplace", "Grep"], omitsOutcomes: true },
  { agent: "gemini", model: "gemini-2.5-pro", names: ["run_shell_command", "read_file", "replace", "glob"] }
]
const tasks = [
  "Fix the rounding of tax in the cart's total",
  "Why does the nightly export time out? Find the cause and fix it",
  "Add paging to the invoices endpoint",
  "Move the date helpers into their own module",
  "Make the flaky checkout test pass reliably",
  "Upgrade the router and mend what breaks",
  "Write a migration that adds an index on orders.created_at"
]
const files = ["src/cart/total.ts", "src/export/nightly.ts", "src/api/invoices.ts", "test/checkout.test.ts"]
const passing = [
  [
    "npm test",
    " ✓ test/cart.test.ts (14 tests) 31ms\n ✓ test/checkout.test.ts (9 tests) 112ms\n\n Tests  23 passed (23)"
  ],
  ["git status --short", " M src/cart/total.ts"],
  ["npm run lint", "Checked 212 files in 340ms. No fixes applied."],
  ["git diff --stat", " src/cart/total.ts | 5 +++--\n 1 file changed, 3 insertions(+), 2 deletions(-)"]
]
/** A command, its error, and what then worked. */
const failing = [
  ["python scripts/seed.py", "bash: python: command not found", "python3 scripts/seed.py"],
  ["npm test", "FAIL test/cart.test.ts > rounds tax once\nAssertionError: expected 10.79 to be 10.8"],
  ["grep -rP 'total\\(' src", "grep: invalid option -- P", "grep -rE 'total\\(' src"],
  ["tsc --noEmit", "bash: tsc: command not found", "npx tsc --noEmit"],
  ["git push", "fatal: The current branch fix-tax has no upstream branch.", "git push -u origin fix-tax"],
  ["npm run migrate", "Error: connect ECONNREFUSED 127.0.0.1:5432"]
]
const before =
  "export const total = (lines: Line[]) => {\n  const taxed = lines.map((line) => round(line.price * RATE))\n  return sum(taxed)\n}"
const after =
  "export const total = (lines: Line[]) => {\n  const net = sum(lines.map((line) => line.price))\n  return round(net * RATE)\n}"
const patch = (file) =>
  `*** Begin Patch\n*** Update File: ${file}\n@@\n-const RATE = 1.1\n+const RATE = 1.2\n*** End Patch`
const summary =
  "Tax was rounded **on every line**, so the errors added up. It is now rounded once:\n\n" +
  "- `total()` sums the net prices first\n- all 23 tests pass\n\n```ts\nreturn round(net * RATE)\n```"

/** The events, oldest first. */
export const sampleRecord = ({ days = 30, sessionsADay = 8 } = {}) => {
  let seed = 7
  const random = () => {
    seed = (seed * 48271) % 2147483647
    return seed / 2147483647
  }
  /** The first ones come up most. */
  const pick = (items) => items[Math.floor(random() ** 1.6 * items.length)]
  const events = []

  const addSession = (start) => {
    const { agent, model, names, reportsCost, omitsOutcomes } = pick(agents)
    const [shell, read, edit, search] = names
    const project = pick(projects)
    const origin = { user: pick(["dev", "ci", "release"]), repo: `example.com/acme/${project}` }
    const [session, cwd] = [random().toString(16).slice(2, 14), `/home/dev/${project}`]
    let now = start
    const add = (type, rest) => {
      now += 500 + Math.floor(random() * 9000)
      const time = new Date(now).toISOString()
      events.push({
        v: 1,
        id: `e${events.length}`,
        type,
        agent,
        via: "hook",
        time,
        receivedAt: time,
        session,
        cwd,
        model,
        origin,
        ...rest
      })
    }
    const call = (asked, result, decision) => {
      const tool = { id: `call-${events.length}`, ...asked }
      add("tool.requested", { tool })
      const outcome = omitsOutcomes && random() < 0.3 ? "unknown" : "ok"
      if (decision) add("decision.made", { tool, decision: { ...decision, request: events.at(-1).id } })
      else
        add("tool.finished", {
          tool: { ...tool, outcome, durationMs: Math.floor(random() * (tool.command ? 4000 : 90)), ...result }
        })
    }
    const run = (command, ...rest) => call({ name: shell, kind: "shell", command, input: { command } }, ...rest)
    const steps = [
      (path) => call({ name: read, kind: "read", paths: [path], input: { file_path: path } }, { output: before }),
      () => {
        const [command, output] = pick(passing)
        run(command, { output })
      },
      (path) => {
        const input =
          edit === "apply_patch" ? { command: patch(path) } : { file_path: path, old_string: before, new_string: after }
        call({ name: edit, kind: "edit", paths: [path], input })
      },
      () => call({ name: search, kind: "search", input: { pattern: "RATE" } }, { output: files.join("\n") })
    ]
    for (let turns = 1 + Math.floor(random() * 3); turns > 0; turns--) {
      add("prompt.submitted", { text: tasks[Math.floor(random() * tasks.length)] })
      add("thought", { text: "I should read the code first, and then run the tests to see the failure." })
      for (let calls = 4 + Math.floor(random() * 10); calls > 0; calls--) {
        const luck = random()
        if (luck < 0.07) {
          const [command, error, worked] = pick(failing)
          run(command, { outcome: "failed", exitCode: error.endsWith("not found") ? 127 : 1, error })
          if (worked) run(worked, { outcome: "ok" })
        } else if (luck < 0.08) {
          run(
            "npm publish",
            {},
            { action: "deny", applied: "deny", rule: "no-publish", reason: "Releases go through CI." }
          )
        } else pick(steps)(`${cwd}/${pick(files)}`)
      }
      add("message", { text: summary })
      const output = 4000 + Math.floor(random() * 20_000)
      const cost = reportsCost && { costUsd: output / 22_000 }
      add("usage.reported", {
        usage: {
          scope: "response",
          key: `u${events.length}`,
          input: output * 12,
          output,
          cacheRead: output * 40,
          ...cost
        }
      })
      add("turn.ended", { status: "ok" })
    }
  }

  for (let back = days - 1; back >= 0; back--) {
    const end = Date.now() - back * 86_400_000 - 20 * 60_000
    const share = new Date(end).getDay() % 6 === 0 ? 0.3 : 0.7 + random() * 0.5 + (days - back) / days / 2
    for (let left = Math.ceil(sessionsADay * share); left > 0; left--) addSession(end - (left - 1) * 25 * 60_000)
  }
  return events
}

/** Puts events into a machine's record. */
export const ingest = async (machine, events) => {
  machine.write("project/events.ndjson", events.map((event) => `${JSON.stringify(event)}\n`).join(""))
  await machine.ok("ingest", "events.ndjson")
  machine.remove("project/events.ndjson")
}
