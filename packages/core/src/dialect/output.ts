import { PayloadError } from "../errors.ts"
import { hashText } from "../hash.ts"
import type { RecordParser, VendorRecord } from "../input/parser.ts"
import { stringOf } from "../input/values.ts"
import type { Observation } from "../observation.ts"
import type { ReadOptions } from "../source.ts"

/** The lines of a headless run. */
export interface RunDefinition {
  /** A line that gives nothing is not recorded. */
  readonly read: (record: VendorRecord) => ReadonlyArray<Observation>
  /** The session, if this line names it. */
  readonly sessionIn: (record: VendorRecord) => unknown
  /** The line as it should be kept in `raw`. */
  readonly rawOf?: (record: VendorRecord) => unknown
}

/** Parses the output of an agent that names its session in every line. A run that stops short has failed. */
export const run = ({ read, sessionIn }: RunDefinition, options: ReadOptions): RecordParser => {
  let session = options.session
  /** The first line of the turn that has no end yet. */
  let key: string | undefined
  return {
    read: (record) => {
      session = stringOf(sessionIn(record)) ?? session
      return read(record).map((observation) => {
        if (observation.type !== "other") key ??= hashText(JSON.stringify(record))
        if (observation.type !== "turn.ended") return { session, ...observation }
        const merge = { key, revision: 1 }
        key = undefined
        return { session, ...observation, merge }
      })
    },
    finish: () => {
      const cutOff = { status: "failed", error: "The output ended without a result.", synthetic: true } as const
      return key
        ? [{ type: "turn.ended", session, ...cutOff, identity: `end ${key}`, merge: { key, revision: 0 } }]
        : []
    }
  }
}

/** The same for an agent that names it only in a run's last line. Events are held back until then. */
export const runNamedLast = ({ read, sessionIn, rawOf }: RunDefinition, options: ReadOptions): RecordParser => {
  const [lines, held]: [Array<string>, Array<Observation>] = [[], []]
  const release = (session: string): ReadonlyArray<Observation> => {
    // Single lines repeat from run to run.
    const whole = hashText([session, ...lines.splice(0)].join("\n"))
    return held.splice(0).map((observation, index) => ({ session, ...observation, identity: `${whole} ${index}` }))
  }
  return {
    read: (record) => {
      const [raw, session] = [rawOf?.(record) ?? record, stringOf(sessionIn(record))]
      lines.push(JSON.stringify(raw))
      held.push(...read(record).map((observation, index) => ({ raw: index === 0 ? raw : undefined, ...observation })))
      return session ? release(session) : []
    },
    finish: () => {
      if (held.length === 0) return []
      if (options.session) return release(options.session)
      // In a session of their own, its calls would count again beside those of the hooks.
      const reason = "ended before it named its session; name that with --session"
      throw new PayloadError({ reason, text: lines.join("\n") })
    }
  }
}
