import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import {
  deriveSession,
  type Event,
  type History,
  type HistoryBatch,
  type ReadOptions,
  type SourceService
} from "@hookline/core"
import { sumUnknown } from "@hookline/core/adapter"
import { groupBy, sumUsage, type UsageTotals } from "@hookline/core/derive"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as FastCheck from "effect/FastCheck"
import * as Stream from "effect/Stream"
import { expect } from "vitest"
import type { SessionFixture } from "./fixtures.ts"
import { makeSandbox, propertyRuns } from "./harness.ts"
import { tally } from "./sessions.ts"

/** The events of a headless run's output, from a file or from text, and why any line could not be read. */
export const readOutput = (
  source: SourceService,
  output: URL | string,
  options?: ReadOptions
): { readonly events: ReadonlyArray<Event>; readonly problems: ReadonlyArray<string> } => {
  const bytes = typeof output === "string" ? Buffer.from(output) : readFileSync(output)
  const [problems, events] = Arr.separate(Effect.runSync(Stream.runCollect(source.read(Stream.make(bytes), options))))
  return { events, problems: problems.map(({ message }) => message) }
}

/** All the history at a path, as one batch. */
export const readHistory = (history: History, root: string, checkpoint?: string): Promise<HistoryBatch> =>
  Stream.fromIterableEffect(history.find(root)).pipe(
    Stream.flatMap((unit) => history.read(unit, checkpoint)),
    Stream.runFold({ events: [], skipped: [], progress: 0 } as HistoryBatch, (all, batch) => ({
      events: [...all.events, ...batch.events],
      skipped: [...all.skipped, ...batch.skipped],
      unknown: sumUnknown([...(all.unknown ?? []), ...(batch.unknown ?? [])]),
      checkpoint: batch.checkpoint ?? all.checkpoint,
      progress: batch.progress
    })),
    makeSandbox().run
  )

const scratchFile = (name: string, content: string): string => {
  const path = join(makeSandbox().root, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

/** The events of a history file with these records, a line each. `name` may include folders. */
export const historyOf = async (
  history: History,
  name: string,
  records: ReadonlyArray<unknown>
): Promise<ReadonlyArray<Event>> =>
  (await readHistory(history, scratchFile(name, records.map((record) => `${JSON.stringify(record)}\n`).join(""))))
    .events

/**
 * Asserts, on copies of a file of JSON lines, that damage is reported and costs no good line, that reading it in two
 * goes gives the same events, and that an unknown layout is refused by name.
 */
export const expectDamageReported = async (history: History, file: string): Promise<void> => {
  const text = readFileSync(file, "utf8")
  const path = scratchFile(join(basename(dirname(file)), basename(file)), text)
  const read = (content: string, checkpoint?: string) => {
    writeFileSync(path, content)
    return readHistory(history, path, checkpoint)
  }
  const idsIn = (...batches: ReadonlyArray<HistoryBatch>) => batches.flatMap(({ events }) => events.map(({ id }) => id))
  const ids = idsIn(await read(text))
  expect(ids).not.toEqual([])

  const damaged = await read(`${text.replace("\n", '\n{"torn\n{"a":1}{"b":2}\n')}\0\0\0`)
  expect([idsIn(damaged), damaged.skipped.length]).toEqual([ids, 3])
  const half = await read(text.slice(0, text.length / 2))
  expect(idsIn(half, await read(text, half.checkpoint))).toEqual(ids)
  await expect(read('{"novel":true}\n')).rejects.toThrow(`${path} is in no layout`)
}

/** The tokens and cost that some events come to, over all their sessions. */
export const usageIn = (events: ReadonlyArray<Event>): UsageTotals =>
  sumUsage([...groupBy(events, ({ session }) => session).values()].flatMap((own) => deriveSession(own).usage))

/**
 * Asserts that one session's routes together give the truth, however their events are mixed. Each route is read
 * afresh for every repeat, which also shows that its ids are stable.
 */
export const expectCountedOnce = async (
  routes: {
    readonly hooks: ReadonlyArray<Event>
    readonly repeatable: ReadonlyArray<() => ReadonlyArray<Event> | Promise<ReadonlyArray<Event>>>
  },
  truth: SessionFixture["expected"] & { readonly usage: Partial<UsageTotals> }
): Promise<void> => {
  const readAll = async () => (await Promise.all(routes.repeatable.map((read) => read()))).flat()
  const [events, again] = [[...routes.hooks, ...(await readAll())], await readAll()]
  const { calls, prompts, messages, usage } = truth
  const mixed = FastCheck.subarray(again).chain((repeats) =>
    FastCheck.shuffledSubarray([...events, ...repeats], { minLength: events.length + repeats.length })
  )
  const expectTruth = (all: ReadonlyArray<Event>) => {
    expect(tally(all)).toEqual({ calls: calls.toSorted(), prompts, messages })
    expect(usageIn(all)).toMatchObject(usage)
  }
  // In order first, since a failed property prints every event.
  expectTruth(events)
  FastCheck.assert(FastCheck.property(mixed, expectTruth), { ...propertyRuns, endOnFailure: true })
}
