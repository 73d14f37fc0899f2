// Generated work for a team's store: sessions of 100 calls over 50 minutes, with a usage report for each call.
import { createHash } from "node:crypto"

export const callsEach = 100

const tools = [
  ["Bash", "shell"],
  ["Read", "read"],
  ["Bash", "shell"],
  ["Edit", "edit"],
  ["Grep", "search"],
  ["Write", "edit"],
  ["Read", "read"]
]
const errors = ["bash: python: command not found", "fatal: not a git repository", "Error: Cannot find module './m'"]
const hash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 24)

/** One session's events. It starts `nth` times ten minutes before an hour ago, and a tenth of its calls fail. */
const sessionEvents = (nth) => {
  const start = Date.now() - 3_600_000 - nth * 600_000
  const session = hash(`session ${nth}`)
  const cwd = `/home/dev/project-${nth % 20}`
  const origin = { host: `laptop-${nth % 50}`, user: `dev${nth % 50}`, repo: `example.com/team/project-${nth % 20}` }
  const shared = { v: 1, agent: ["claude", "cursor", "codex"][nth % 3], via: "hook", session, cwd, origin }
  return Array.from({ length: callsEach }, (_, index) => {
    const time = new Date(start + index * 30_000).toISOString()
    const event = (type, rest) => ({
      ...shared,
      id: hash(`${nth} ${index} ${type}`),
      type,
      time,
      receivedAt: time,
      ...rest
    })
    const [name, kind] = tools[(nth + index) % tools.length]
    const path = `src/file${(nth * 31 + index) % 5000}.ts`
    const input = kind === "shell" ? { command: `npm test ${path}` } : { paths: [path] }
    const tool = { id: hash(`${nth} ${index}`), name, kind, input, ...input }
    const result =
      index % 10 === 0
        ? { outcome: "failed", exitCode: 1, error: errors[(nth + index) % errors.length] }
        : { outcome: "ok", output: `checked ${index} files in module${nth % 700}: all passed` }
    const merge = { fingerprint: hash(name + path) }
    const usage = { scope: "response", key: tool.id, input: 40 + index, output: 200, cacheRead: 20_000 }
    return [
      ...(index % 20 === 0
        ? [event("prompt.submitted", { text: `Fix ticket ${nth}-${index} and run the tests` })]
        : []),
      event("usage.reported", { model: ["claude-sonnet-4-5", "gpt-5"][nth % 2], usage }),
      event("tool.requested", { tool, merge, raw: { tool_name: name, tool_input: input } }),
      event("tool.finished", {
        tool: { ...tool, ...result, durationMs: index * 7 },
        merge,
        raw: { tool_response: result }
      }),
      ...(index % 20 === 19 ? [event("turn.ended", { status: "ok" })] : [])
    ]
  }).flat()
}

/** Batches of 1,000 events, in each of which all the sessions take turns. */
export const batchesOf = (firstSession, sessions) => {
  const all = Array.from({ length: sessions }, (_, nth) => sessionEvents(firstSession + nth))
  const events = all[0].flatMap((_, step) => all.map((own) => own[step]))
  return Array.from({ length: Math.ceil(events.length / 1000) }, (_, nth) => events.slice(nth * 1000, (nth + 1) * 1000))
}
