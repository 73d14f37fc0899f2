// Runs a plain reader over one file: it names and checks the events, and keeps the checkpoint.
import { createReadStream } from "node:fs"
import { stat } from "node:fs/promises"
import { basename } from "node:path"
import { isRecord } from "effect/Predicate"
import { FileError } from "../errors.ts"
import type { Event } from "../event.ts"
import { hashText } from "../hash.ts"
import type { HistoryBatch } from "../history.ts"
import { readLine } from "../input/jsonl-history.ts"
import { lineSplitter, withoutEnd } from "../input/lines.ts"
import { makeStamper, type VendorRecord } from "../input/parser.ts"
import { makeUnknownCounter } from "../input/unknown-kinds.ts"
import type { Observation } from "../observation.ts"
import { faultInEvent } from "./event-fault.ts"
import type { Awaitable } from "./roots.ts"

/** One file of history, as a plain reader gets it. */
export interface HistoryFile {
  readonly path: string
  /** Its lines as JSON objects. A damaged line is reported and left out. */
  readonly records: () => AsyncIterable<VendorRecord>
  /** Reports a record that is damaged. The rest is still imported. */
  readonly skip: (why: string) => void
  /** Reports a kind of record that the reader does not know, so that the user learns what is missing. */
  readonly unknown: (kind: string) => void
}

/** Gives all that happened in a file, in order. It is called again whenever the file has changed. */
export type ReadFile = (file: HistoryFile) => Awaitable<AsyncIterable<Observation> | Iterable<Observation>>

const batchSize = 1000

async function* recordsIn(
  path: string,
  skip: (why: string, isUnfinished: boolean) => void
): AsyncIterable<VendorRecord> {
  const { push, finish } = lineSplitter()
  let number = 0
  const recordsOf = function* (lines: ReadonlyArray<Buffer>, isLast = false) {
    for (const line of lines) {
      const { record, damage } = readLine(line)
      number++
      if (damage) skip(`line ${number}: ${damage}`, isLast && !record)
      if (record) yield record
    }
  }
  for await (const bytes of createReadStream(path)) yield* recordsOf(push(bytes).map(withoutEnd))
  yield* recordsOf(finish(), true)
}

/** Equal observations in one session are told apart by their order. */
const makeNamer = (path: string) => {
  const counts = new Map<string, number>()
  return (observation: Observation): string => {
    const owner = observation.session ?? basename(path)
    if (observation.identity !== undefined) return `${owner}\n${observation.identity}`
    const content = hashText(JSON.stringify(observation))
    counts.set(content, (counts.get(content) ?? 0) + 1)
    return `${owner}\n${content}\n${counts.get(content)}`
  }
}

/** A checkpoint is how many things the reader has given, and a hash of them all. */
const makePosition = (checkpoint: string | undefined) => {
  let [count, hash, isNew] = [0, "", checkpoint === undefined]
  return {
    isNew: () => isNew,
    mark: () => (isNew && count > 0 ? `${count} ${hash}` : undefined),
    pass: (name: string) => {
      ;[count, hash] = [count + 1, hashText(hash + name)]
      isNew ||= `${count} ${hash}` === checkpoint
    }
  }
}

const observationsOf = async (read: ReadFile, file: HistoryFile) => {
  const given = await read(file)
  if (typeof given === "object" && given !== null && (Symbol.asyncIterator in given || Symbol.iterator in given))
    return given
  throw new Error("`read` must be a generator of events, or return a list of them")
}

/** What is new in a file since a checkpoint. */
export async function* batchesOf(
  agent: string,
  read: ReadFile,
  path: string,
  checkpoint?: string
): AsyncIterable<HistoryBatch> {
  const [position, nameOf, unknown] = [makePosition(checkpoint), makeNamer(path), makeUnknownCounter()]
  const { stamp } = makeStamper(agent, "history", (await stat(path)).mtime.toISOString())
  const [events, skipped]: [Array<Event>, Array<string>] = [[], []]
  const seen: { events: number; trouble?: string } = { events: 0 }
  const take = (progress: number): HistoryBatch => ({
    ...{ events: events.splice(0), skipped: skipped.splice(0), unknown: unknown.take() },
    ...{ checkpoint: position.mark(), progress }
  })
  const unfinished: Array<string> = []
  const skip = (why: string, isUnfinished?: boolean) => {
    seen.trouble ??= why
    if (position.isNew()) (isUnfinished === true ? unfinished : skipped).push(String(why))
  }
  const noteUnknown = (kind: string) => {
    seen.trouble ??= `a record of the kind "${kind}"`
    if (position.isNew()) unknown.note(String(kind))
    position.pass(`unknown ${kind}`)
  }
  const file = { path, skip, unknown: noteUnknown, records: () => recordsIn(path, skip) }
  for await (const observation of await observationsOf(read, file)) {
    if (!isRecord(observation as unknown))
      throw new Error(`\`read\` must yield one event at a time, as in { type: "message", text }`)
    for (const event of stamp([{ ...observation, identity: nameOf(observation) }])) {
      const fault = faultInEvent(event)
      if (fault) throw new Error(`\`read\` gave an event that ${fault}`)
      if (position.isNew()) events.push(event)
      position.pass(event.id)
    }
    seen.events++
    if (events.length >= batchSize) yield take(0)
  }
  // The file was rewritten, so the checkpoint means nothing.
  if (!position.isNew()) return yield* batchesOf(agent, read, path)
  if (seen.events === 0 && seen.trouble)
    throw new FileError({ path, reason: `is in no layout that ${agent}'s reader knows (${seen.trouble})` })
  yield take(1)
  if (unfinished.length > 0) yield { events: [], skipped: unfinished, unknown: [], isUnfinished: true, progress: 1 }
}
