import { randomUUID } from "node:crypto"
import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import type * as Stream from "effect/Stream"
import { messageOf, PayloadError } from "../errors.ts"
import { Event } from "../event.ts"
import { translateEnvelope } from "../hooks/dispatch.ts"
import { defineHistory, type HistoryDefinition } from "../plain/define-history.ts"
import { type ReadableSource, toReadable } from "../plain/read.ts"
import type { Format, Reader, Reading, ReadOptions } from "../source.ts"
import type { TranslatorService } from "../translator.ts"
import { decodeRecord } from "./decode-record.ts"
import { splitStream } from "./lines.ts"
import { type InputRecord, readRecords } from "./records.ts"

/** hookline's own events, as `export` prints them. They keep their ids, so reading them again adds nothing. */
export const exportFormat: Format = {
  recognises: (record) => isRecord(record) && "v" in record && "via" in record && "agent" in record,
  open: () => ({
    read: (record) =>
      Either.map(decodeRecord(Event, record), (event) => [{ ...event, time: new Date(event.time).toISOString() }])
  })
}

/** Hook payloads that came through `agent`'s settings. Each is a new delivery. */
export const hookFormat = (translators: ReadonlyArray<TranslatorService>, agent = ""): Format => ({
  recognises: (record) => isRecord(record) && "hook_event_name" in record,
  open: ({ event }) => ({
    read: (payload) => {
      const envelope = { agent, event, env: {}, receipt: randomUUID(), receivedAt: new Date().toISOString(), payload }
      const claimant = agent ? undefined : translators.find((translator) => translator.claims(envelope))
      return translateEnvelope(translators, claimant ? { ...envelope, agent: claimant.agent } : envelope)
    }
  })
})

const attempt = (read: Reader["finish"], record?: InputRecord): ReadonlyArray<Reading> => {
  const refuse = (reason: string, text = record && JSON.stringify(record.value)) => [
    Either.left(new PayloadError({ reason, line: record?.line, text }))
  ]
  try {
    return Either.match(read?.() ?? Either.right([]), {
      onLeft: (error) => refuse(error.reason, error.text),
      onRight: (events) => events.map((event) => Either.right(event))
    })
  } catch (cause) {
    return refuse(`could not be translated: ${messageOf(cause)}`)
  }
}

/** Finds a record's format among those that have a `runKey`. */
const makeRunFinder = (formats: ReadonlyArray<Format>): ((record: unknown) => Format | undefined) => {
  const keyed = formats.flatMap((format) => (format.runKey ? { format, key: format.runKey, runs: new Set() } : []))
  return (record) =>
    keyed.find(({ format, key, runs }) => {
      const run = isRecord(record) ? record[key] : undefined
      if (run !== undefined && format.recognises(record)) runs.add(run)
      return runs.has(run)
    })?.format
}

/**
 * The events in some bytes. Each record goes to the first format that recognises it; one that none does stays with
 * the format before it, which at the start is the last in the list.
 */
export const readFormats = <E, R>(
  bytes: Stream.Stream<Uint8Array, E, R>,
  formats: readonly [...ReadonlyArray<Format>, Format],
  options: ReadOptions = {}
): Stream.Stream<Reading, E, R> =>
  splitStream(readRecords(bytes), () => {
    const readers = new Map<Format, Reader>()
    let current = formats[formats.length - 1] as Format
    const formatOfRun = makeRunFinder(formats)
    const read = (record: InputRecord): ReadonlyArray<Reading> => {
      const format = formatOfRun(record.value) ?? formats.find(({ recognises }) => recognises(record.value)) ?? current
      if (format !== exportFormat) current = format
      const reader = readers.get(format) ?? format.open(options)
      readers.set(format, reader)
      return attempt(() => reader.read(record.value), record)
    }
    return {
      push: Either.match({ onLeft: (error: PayloadError) => [Either.left(error)], onRight: read }),
      finish: () => [...readers.values()].flatMap((reader) => attempt(reader.finish))
    }
  })

/** Builds a Source from whichever an agent has: hook payloads, further formats, and history. */
export const defineSource = (definition: {
  readonly translator?: TranslatorService
  readonly formats?: ReadonlyArray<Format>
  readonly history?: HistoryDefinition
}): ReadableSource => {
  const { translator, formats = [] } = definition
  const history = definition.history && defineHistory(definition.history, translator?.agent)
  const hooks = hookFormat(translator ? [translator] : [], translator?.agent)
  return toReadable({ formats, history, read: (bytes, options) => readFormats(bytes, [...formats, hooks], options) })
}
