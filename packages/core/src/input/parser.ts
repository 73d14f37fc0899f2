import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import { PayloadError } from "../errors.ts"
import type { Event, Route } from "../event.ts"
import { hashText } from "../hash.ts"
import { type Observation, toEvent, toInstant } from "../observation.ts"
import type { Format, ReadOptions } from "../source.ts"

/** A vendor's record: one line of a stream or of a history file. */
export type VendorRecord = Readonly<Record<string, unknown>>

/**
 * Reads one input's records in order, and may remember earlier ones. An observation is identified by its record's
 * content, and the first of a record keeps it as `raw`, unless it brings an `identity` of its own: one that was held
 * back must, along with its `raw`. One without a time borrows the last.
 */
export interface RecordParser {
  readonly read: (record: VendorRecord) => ReadonlyArray<Observation>
  /** What is still held back at the end. Throw a `PayloadError` for what must be kept aside instead. */
  readonly finish?: () => ReadonlyArray<Observation>
}

interface Stamper {
  readonly stamp: (observations: ReadonlyArray<Observation>, record?: VendorRecord) => ReadonlyArray<Event>
  /** For a record that an earlier run has already stored. */
  readonly skip: (observations: ReadonlyArray<Observation>) => void
}

/** The time, which is written out anew only when it has changed. */
const makeClock = (): (() => string) => {
  let [millis, text] = [0, ""]
  return () => {
    if (millis !== Date.now()) [millis, text] = [Date.now(), new Date().toISOString()]
    return text
  }
}

/** Completes the observations of successive records. `fallbackTime` dates those that come before any time. */
export const makeStamper = (agent: string, via: Route, fallbackTime?: string): Stamper => {
  const now = makeClock()
  let lastTime = fallbackTime
  const borrowTime = (observation: Observation): Partial<Observation> => {
    const own = toInstant(observation.time)
    lastTime = own ?? lastTime
    return own || !lastTime ? {} : { time: lastTime, timeInferred: true }
  }
  return {
    skip: (observations) => observations.forEach(borrowTime),
    stamp: (observations, record) => {
      if (observations.length === 0) return []
      const own = observations.filter(({ identity }) => identity === undefined)
      const content = own.length > 0 ? hashText(JSON.stringify(record ?? own)) : ""
      const receivedAt = now()
      let place = 0
      return observations.map((observation) => {
        const index = observation.identity === undefined ? place++ : -1
        const whole = Object.assign({ raw: index === 0 ? record : undefined }, observation, borrowTime(observation))
        return toEvent(whole, { agent, via, receivedAt, identity: `${content}\n${index}` })
      })
    }
  }
}

const attempt = (read: () => ReadonlyArray<Event>): Either.Either<ReadonlyArray<Event>, PayloadError> =>
  Either.try({
    try: read,
    catch: (cause) => {
      if (cause instanceof PayloadError) return cause
      throw cause
    }
  })

/** Builds the Format of a headless run's output. Reading the same output again gives the same ids. */
export const defineStreamFormat = (definition: {
  readonly agent: string
  /** Only for lines that no other agent writes. Other lines stay with the format of the line before. */
  readonly recognises: (record: VendorRecord) => boolean
  readonly runKey?: Format["runKey"]
  readonly open: (options: ReadOptions) => RecordParser
}): Format => ({
  runKey: definition.runKey,
  recognises: (record) => isRecord(record) && definition.recognises(record),
  open: (options) => {
    const parser = definition.open(options)
    const { stamp } = makeStamper(definition.agent, "stream")
    return {
      read: (record) =>
        isRecord(record)
          ? attempt(() => stamp(parser.read(record), record))
          : Either.left(new PayloadError({ reason: "is not a JSON object" })),
      finish: () => attempt(() => stamp(parser.finish?.() ?? []))
    }
  }
})
