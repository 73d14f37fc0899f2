// Runs targets: a few fixed inputs each, or with FUZZ_SECONDS as many as fit, and then reports on each.
import { inspect } from "node:util"
import { Worker } from "node:worker_threads"
import { afterAll, it } from "vitest"
import { makeRandom, type Random } from "./random.ts"

export interface Target<Input = unknown> {
  readonly name: string
  /** The inputs of a quick run. */
  readonly runs?: number
  /** Its share of a long run, where most have 1. */
  readonly weight?: number
  readonly make: (random: Random) => Input
  /** Throws or rejects if the property does not hold. */
  readonly check: (input: Input) => unknown
}

export const seconds = Number(process.env.FUZZ_SECONDS ?? (import.meta.env.MODE === "fuzz" ? 600 : 0))
const seed = process.env.FUZZ_SEED ?? String(seconds ? Date.now() : 1)
/** The longest repeat in an input. */
export const longest = seconds ? 150_000 : 3000
const hangMs = 60_000

// A test's timeout cannot stop a loop that never yields, and another thread can.
const watchdog = new Worker(new URL("watchdog.js", import.meta.url), { workerData: hangMs, execArgv: [] })
watchdog.unref()

const report = (line: string): void => void (seconds && process.stdout.write(`${line}\n`))

const show = (input: unknown, maxStringLength: number): string =>
  inspect(input, { depth: 8, maxStringLength, maxArrayLength: 60, breakLength: Number.POSITIVE_INFINITY })

const cpuMs = (): number => {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** Gives the number of inputs. */
const run = async ({ name, runs = 30, make, check }: Target, budgetMs: number): Promise<number> => {
  const end = performance.now() + budgetMs
  let [inputs, peak, slowest] = [0, 0, { ms: 0, input: "" }]
  do {
    const input = make(makeRandom(`${seed} ${name} ${inputs}`, longest))
    watchdog.postMessage(`FUZZ_SEED=${seed}, input ${inputs} of "${name}"`)
    const start = cpuMs()
    try {
      await check(input)
    } catch (cause) {
      throw new Error(`FUZZ_SEED=${seed}, input ${inputs}: ${show(input, 2000).slice(0, 20_000)}`, { cause })
    } finally {
      watchdog.postMessage(undefined)
    }
    const ms = Math.round(cpuMs() - start)
    if (ms > slowest.ms) slowest = { ms, input: `${inputs}: ${show(input, 200).replace(/\s+/g, " ").slice(0, 300)}` }
    const { heapUsed, external } = process.memoryUsage()
    peak = Math.max(peak, Math.round((heapUsed + external) / 2 ** 20))
    // The test runner gives up on a worker that it does not hear from.
    await new Promise(setImmediate)
  } while (++inputs < (seconds ? 1 : runs) || performance.now() < end)
  report(`${name}: ${inputs} inputs, peak ${peak} MiB, slowest ${slowest.ms} ms of CPU for input ${slowest.input}`)
  return inputs
}

/** Declares a test for each target. */
export const fuzz = (targets: ReadonlyArray<Target>): void => {
  const shareMs = (seconds * 1000) / targets.reduce((sum, { weight = 1 }) => sum + weight, 0)
  const counts: Array<number> = []
  report(`FUZZ_SEED=${seed}`)
  for (const target of targets) {
    const budgetMs = shareMs * (target.weight ?? 1)
    it(target.name, { timeout: budgetMs + 2 * hangMs }, async () => void counts.push(await run(target, budgetMs)))
  }
  afterAll(() => report(`${counts.reduce((sum, count) => sum + count, 0)} inputs passed ${counts.length} targets`))
}
