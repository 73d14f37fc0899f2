// Made-up histories of any size. Their lines, events and failures per megabyte are about those of published ones.
import { mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { ndjson } from "../events.js"
import { seeded } from "../seeded.js"
import { claudeSession } from "./claude.js"
import { codexSession } from "./codex.js"
import { makeText } from "./text.js"

const write = (home, isDone, shapeOf) => {
  const text = makeText(seeded(7))
  const truth = { bytes: 0, sessions: 0, prompts: 0, calls: 0, failed: 0, output: 0 }
  for (; !isDone(truth); truth.sessions++) {
    let time = Date.UTC(2026, 0, 1, truth.sessions)
    const clock = () => {
      time += 500 + text.random(4000)
      return new Date(time).toISOString()
    }
    const setting = { cwd: `/home/dev/project-${text.random(12)}`, clock, ...shapeOf(text.random) }
    const { path, lines } = (truth.sessions % 3 === 2 ? codexSession : claudeSession)(text, setting, truth)
    const bytes = Buffer.from(ndjson(lines))
    mkdirSync(dirname(join(home, path)), { recursive: true })
    writeFileSync(join(home, path), bytes)
    truth.bytes += bytes.length
  }
  return truth
}

/** Writes sessions of Claude Code and Codex into a home, up to some size, and gives what they hold. */
export const writeHistories = (home, megabytes) =>
  write(
    home,
    ({ bytes }) => bytes >= megabytes * 1e6,
    (random) => ({ turns: random(8) ? 1 + random(4) : 25, callsPerTurn: 2 + random(26) })
  )

/** The same for sessions of one prompt and one reply. */
export const writeTinyHistories = (home, count) =>
  write(
    home,
    ({ sessions }) => sessions >= count,
    () => ({ turns: 1, callsPerTurn: 0 })
  )

/** What `stats --json` must say of them. */
export const statsOf = ({ sessions, prompts, calls, failed, output }) => ({
  ...{ sessions, prompts, calls },
  outcomes: { ok: calls - failed, failed },
  usage: { output }
})
