import { spawnSync } from "node:child_process"
import { join } from "node:path"

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** How long a program takes, in milliseconds. It must succeed, and pass `check` if there is one. */
export const time = ({ program, args, check, before, ...options }) => {
  before?.()
  const start = performance.now()
  const result = spawnSync(program, args, { maxBuffer: 2 ** 30, ...options })
  const elapsed = performance.now() - start
  if (result.status !== 0 || check?.(result.stdout.toString()) === false) {
    throw new Error(`${program} ${args.join(" ")} gave ${result.status}: ${result.stdout} ${result.stderr}`)
  }
  return elapsed
}

/** The median time of each case. They take turns, so that a busy moment falls on all alike. */
export const medians = (cases, rounds) => {
  const samples = Object.entries(cases).map(([name, run]) => ({ name, run, times: [] }))
  for (let round = -2; round < rounds; round++) {
    for (const { run, times } of samples) {
      const elapsed = time(run)
      if (round >= 0) times.push(elapsed)
    }
  }
  return Object.fromEntries(samples.map(({ name, times }) => [name, median(times)]))
}

/** Prints a figure beside its target, if it has one. A miss fails the run. */
export const report = (what, value, unit, target) => {
  const missed = target !== undefined && !(value <= target)
  const verdict = target === undefined ? "" : `  (at most ${target}: ${missed ? "MISSED" : "met"})`
  console.log(`  ${what.padEnd(52)}${value.toFixed(2).padStart(10)} ${unit}${verdict}`)
  if (missed) process.exitCode = 1
}

/** Arguments that make Node note its peak memory, and a way to read that of the last run, in MiB. */
export const notePeak = (machine) => {
  machine.write(
    "peak.cjs",
    `process.on("exit", () =>
      require("node:fs").writeFileSync(__dirname + "/peak", String(process.resourceUsage().maxRSS)))`
  )
  return { args: ["-r", join(machine.root, "peak.cjs")], read: () => Number(machine.read("peak")) / 1024 }
}

/** How many instructions Node takes for a run, which a busy machine does not change. Undefined without valgrind. */
export const instructions = ({ args, check, ...options }) => {
  const node = [process.execPath, "--single-threaded", "--hash-seed=1", "--random-seed=1", ...args]
  // V8 refuses code that was cached under other flags, so a first run leaves its own.
  time({ ...options, check, program: node[0], args: node.slice(1) })
  const counting = [
    "--tool=cachegrind",
    "--cache-sim=no",
    "--cachegrind-out-file=/dev/null",
    "--smc-check=all-non-file"
  ]
  const { error, stdout, stderr } = spawnSync("valgrind", [...counting, ...node], { ...options, encoding: "utf8" })
  if (error?.code === "ENOENT") return undefined
  if (!check(stdout)) throw new Error(`Under valgrind, ${args.join(" ")} gave ${stdout} ${stderr}`)
  return Number(/I\s+refs:\s+([\d,]+)/.exec(stderr)[1].replaceAll(",", ""))
}
