// An edit's input says what was asked for. Most agents also report what that did to the file, each in its own place
// in the record. Those reports are found by their shape, which also reaches the events that are already stored.
import { isRecord, isString } from "effect/Predicate"
import type { Event } from "../event.ts"
import { type Fields, fieldsOf, stringOf } from "../input/values.ts"
import { compact } from "../observation.ts"

/** What an agent says that an edit did: a unified diff, which may name its own files, or a text before and after. */
export interface Change {
  readonly path?: string | undefined
  readonly movedTo?: string | undefined
  readonly patch?: string | undefined
  readonly before?: string | undefined
  readonly after?: string | undefined
  /** The person changed the edit before approving it. */
  readonly amended?: true | undefined
}

const keys = {
  asked: /input$|args$|^arguments$/i,
  path: /^(file_?)?path$/i,
  movedTo: /^move_?path$/i,
  patch: /diff|^patch$|^detailedContent$/i,
  before: /^(old(Text|_string)|original(File|Content)|beforeFullFileContent)$/,
  after: /^(new(Text|_string|Content)|afterFullFileContent|content)$/
}

const deepest = 8

const textsAt = (fields: Fields, key: RegExp): ReadonlyArray<string> =>
  Object.entries(fields).flatMap(([name, value]) => (key.test(name) && isString(value) ? value : []))

const hunkText = (hunk: unknown): string =>
  isRecord(hunk) && "oldStart" in hunk && Array.isArray(hunk.lines)
    ? `@@\n${hunk.lines.filter(isString).join("\n")}\n`
    : ""

/** One agent says only that the file was not there, so all that the call asked for is new. */
const newFileIn = ({ input, output, metadata = fieldsOf(output).metadata }: Fields): Change | undefined => {
  if (fieldsOf(metadata).exists !== false) return undefined
  const [after] = textsAt(fieldsOf(fieldsOf(input).args ?? input), keys.after)
  return after === undefined ? undefined : { before: "", after }
}

const changeIn = (fields: Fields): Change | undefined => {
  const hunks = Object.values(fields).filter(Array.isArray).flat().map(hunkText).join("")
  const patch = hunks || textsAt(fields, keys.patch).find((text) => /^@@ /m.test(text))
  const [movedTo] = textsAt(fields, keys.movedTo)
  if (patch || movedTo) return compact({ movedTo, patch, amended: fields.userModified === true || undefined })
  const [[before], [after]] = [textsAt(fields, keys.before), textsAt(fields, keys.after)]
  if (after === undefined) return newFileIn(fields)
  if (fields.type === "delete") return { before: after, after: "" }
  const isNew = /^(add|create|diff)$/.test(stringOf(fields.type) ?? "")
  return before !== undefined || isNew ? { before: before ?? "", after } : undefined
}

/** One record may tell a change in several ways, of which a patch has the most. */
const best = (accounts: ReadonlyArray<ReadonlyArray<Change>>): ReadonlyArray<Change> =>
  accounts.find((changes) => changes.some(({ patch }) => patch)) ?? accounts.find(({ length }) => length > 0) ?? []

const changesIn = (value: unknown, call: string, depth: number, path?: string): ReadonlyArray<Change> => {
  if (depth > deepest) return []
  if (Array.isArray(value)) {
    const isOtherCall = (item: unknown) => isRecord(item) && isString(item.id) && !call.endsWith(item.id)
    return value.flatMap((item) => (isOtherCall(item) ? [] : changesIn(item, call, depth + 1, path)))
  }
  if (!isRecord(value)) return []
  const [named = path] = textsAt(value, keys.path)
  const own = changeIn(value)
  if (own) return [named === undefined ? own : { path: named, ...own }]
  const inner = Object.entries(value).filter(([key]) => !keys.asked.test(key))
  const byFile = isRecord(value.changes) ? Object.entries(value.changes) : []
  return best([
    byFile.flatMap(([file, change]) => changesIn(change, call, depth + 1, file)),
    ...inner.map(([, item]) => changesIn(item, call, depth + 1, named))
  ])
}

/** The changes that some events of one edit report. Without their content, or without a report, there are none. */
export const changesOf = (events: ReadonlyArray<Event>): ReadonlyArray<Change> =>
  best(
    events
      .filter(({ tool }) => tool?.kind === "edit")
      .toSorted((a, b) => Number(b.type === "tool.finished") - Number(a.type === "tool.finished"))
      .map(({ raw, tool }) => changesIn(raw, tool?.id ?? "", 0))
  )
