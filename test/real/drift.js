// Plays the real agents' short scenario with their newest published versions, and prints what has changed since the
// pinned ones. The arguments pick agents, and `--long` adds the longer scenarios.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { runOffline } from "./offline.js"
import { forLongTests, installPackages, newestOf, pinned } from "./programs.js"

const isLong = process.argv.includes("--long")
const asked = process.argv.slice(2).filter((arg) => arg !== "--long")
const names = asked.length > 0 ? asked : Object.keys(pinned)
const strange = names.find((name) => !Object.hasOwn(pinned, name))
if (strange) {
  console.error(`No agent "${strange}" is pinned. Choose from: ${Object.keys(pinned).join(", ")}.`)
  process.exit(2)
}

const newest = {}
for (const name of names) newest[name] = await newestOf(pinned[name])
const moved = names.filter((name) => newest[name] !== pinned[name])
const needed = isLong ? [...Object.values(pinned), ...forLongTests] : moved.map((name) => pinned[name])
await installPackages([...new Set([...Object.values(newest), ...needed])])

/** Gives the tests' exit code, and by agent what was noted. One that could not even be started has no notes. */
const play = (agents, packages) => {
  const folder = mkdtempSync(join(tmpdir(), "drift-"))
  const args = ["--project=real", "test/real/agents.test.ts", "-t", `real (${agents.join("|")})$`]
  const status =
    agents.length > 0 ? runOffline(args, { DRIFT_NOTES: folder, DRIFT_PACKAGES: JSON.stringify(packages) }) : 0
  const noted = agents.filter((name) => existsSync(join(folder, `${name}.json`)))
  const notes = new Map(noted.map((name) => [name, JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"))]))
  rmSync(folder, { recursive: true })
  return { status, notes }
}

const [before, now] = [play(moved, {}), play(names, newest)]
const longStatus = isLong ? runOffline(["--project=long"], { DRIFT_PACKAGES: JSON.stringify(newest) }) : 0

const changesOf = (name) => {
  const [old, { seen, unknown } = {}] = [(moved.includes(name) ? before : now).notes.get(name), now.notes.get(name)]
  if (!old || !seen) return ["its run gave nothing to compare"]
  const only = (label, these, those = []) =>
    [...new Set(these)].sort().flatMap((word) => (those.includes(word) ? [] : `${label} ${word}`))
  return [...only("unknown", unknown), ...only("new", seen, old.seen), ...only("gone", old.seen, seen)]
}

for (const name of names) {
  console.log(`\n${newest[name]} (${moved.includes(name) ? `pinned: ${pinned[name]}` : "as pinned"})`)
  console.log(`  ${changesOf(name).join("\n  ") || "nothing new"}`)
}
const hasFailed = [before.status, now.status, longStatus].some(Boolean)
if (hasFailed) console.log("\nSome tests failed: see above.")
process.exitCode = hasFailed || names.some((name) => changesOf(name).length > 0) ? 1 : 0
