import { hashText } from "../hash.ts"
import type { RecordParser, VendorRecord } from "../input/parser.ts"
import type { NoteUnknown } from "../input/unknown-kinds.ts"
import { numberOf, stringOf } from "../input/values.ts"
import type { Observation } from "../observation.ts"

/** The fields that every event of a record shares, as the record has them. One of the wrong type counts as absent. */
export type Shared = Partial<
  Record<"session" | "parentSession" | "subagent" | "cwd" | "model" | "branch" | "time", unknown>
>

const sharedOf = ({ session, parentSession, subagent, cwd, model, branch, time }: Shared): Partial<Observation> => ({
  session: stringOf(session),
  parentSession: stringOf(parentSession),
  subagent: stringOf(subagent),
  cwd: stringOf(cwd),
  model: stringOf(model),
  origin: { branch: stringOf(branch) },
  time: stringOf(time) ?? numberOf(time)
})

/** Gives texts of one type that follow each other the key of the first, and their places. */
const makeJoiner = (): ((observation: Observation, key: string) => Observation["merge"]) => {
  let last = { type: "", key: "", part: 0 }
  return ({ type }, key) => {
    last = last.type === type ? { ...last, part: last.part + 1 } : { type, key, part: 0 }
    return /^(prompt\.submitted|message|thought)$/.test(type) ? { key: last.key, part: last.part } : undefined
  }
}

/** One file of an agent's history, as a table of its kinds of record. */
export interface TranscriptDefinition {
  readonly kindOf: (record: VendorRecord) => unknown
  readonly kinds: Readonly<Record<string, (record: VendorRecord) => ReadonlyArray<Observation>>>
  /** The kinds that are left out on purpose. Any other is reported as unknown. */
  readonly leftOut: RegExp
  /** It is asked after the record has been read. */
  readonly common: (record: VendorRecord) => Shared
  /** A text may come in several records. */
  readonly isChunked?: boolean
  /** What a fork's copy of a record still has. Without it, a copy is taken to be the same in every byte. */
  readonly originalOf?: (record: VendorRecord) => unknown
  /** The record as it should be kept in `raw`. */
  readonly rawOf?: (record: VendorRecord) => unknown
}

/** The parser of such a file. Its events' ids take in the session, since a fork may copy a record unchanged. */
export const transcript = (noteUnknown: NoteUnknown, definition: TranscriptDefinition): RecordParser => {
  const { kindOf, leftOut, common, originalOf, rawOf = (record) => record } = definition
  const kinds = new Map(Object.entries(definition.kinds))
  const join = definition.isChunked ? makeJoiner() : undefined
  return {
    read: (record) => {
      const kind = stringOf(kindOf(record)) ?? "(no type)"
      if (!kinds.has(kind) && !leftOut.test(kind)) noteUnknown(kind, stringOf(record.version))
      const observations = kinds.get(kind)?.(record) ?? []
      if (observations.length === 0) return observations
      const [shared, content] = [sharedOf(common(record)), hashText(JSON.stringify(record))]
      const original = originalOf ? stringOf(originalOf(record)) : content
      return observations.map((observation, index) => ({
        ...shared,
        raw: index === 0 ? rawOf(record) : undefined,
        identity: [shared.session, shared.subagent, content, index].join("\n"),
        ...observation,
        merge: { original, ...join?.(observation, content), ...observation.merge }
      }))
    }
  }
}
