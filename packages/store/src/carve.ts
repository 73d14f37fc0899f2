// Finds events and their blocks in a SQLite file page by page, for when the pages that lead to them are lost.
// The layout is that of https://www.sqlite.org/fileformat2.html, sections 1.6, 1.7 and 2.1.
import { fstatSync, readSync } from "node:fs"
import { groupBy } from "@hookline/core/derive"
import { isNotUndefined, isString } from "effect/Predicate"
import { pageSize } from "./dialect/sqlite.ts"
import type { EventRow } from "./rows.ts"

const tableLeaf = 0x0d

/** Reads SQLite's variable-length integers one after another. */
const varintsIn = (bytes: Buffer, start: number) => {
  const reader = {
    at: start,
    next: (): number => {
      for (let value = 0; ; ) {
        const byte = bytes.readUInt8(reader.at++)
        value = value * 128 + (byte & 0x7f)
        if (byte < 0x80) return value
      }
    }
  }
  return reader
}

/** How much of a row is on its own page. The rest is in a chain of overflow pages. */
const localSize = (size: number): number => {
  const [most, least] = [pageSize - 35, Math.floor(((pageSize - 12) * 32) / 255) - 23]
  if (size <= most) return size
  const fitting = least + ((size - least) % (pageSize - 4))
  return fitting <= most ? fitting : least
}

const widthOf = (type: number): number => (type >= 12 ? (type - 12) >> 1 : ([0, 1, 2, 3, 4, 6, 8, 8][type] ?? 0))

type Column = string | Buffer | undefined

/** A row's columns, of which only those with text or bytes are read. */
const columnsIn = (record: Buffer): ReadonlyArray<Column> => {
  const header = varintsIn(record, 0)
  const [end, columns] = [header.next(), [] as Array<Column>]
  for (let at = end; header.at < end; ) {
    const type = header.next()
    const bytes = record.subarray(at, at + widthOf(type))
    columns.push(type < 12 ? undefined : type % 2 === 1 ? bytes.toString() : bytes)
    at += widthOf(type)
  }
  return columns
}

type Found = readonly [rowid: number, columns: ReadonlyArray<Column>]

const asEvent = ([seq, [, id, , , , head, body]]: Found): Required<EventRow> | undefined =>
  isString(id) && isString(head) && isString(body) && head.startsWith("{") ? { seq, id, head, body } : undefined

/** The search index has rows of the same shape, under far larger numbers or with other bytes. */
const asBlock = ([block, [, data, ...rest]]: Found) =>
  data instanceof Uint8Array && rest.length === 0 ? ([block, data] as const) : undefined

/** What can be found in a file. Any of it may still be damaged. */
export interface Carved {
  /** The rows that look like events, in the order of their places. */
  readonly events: Iterable<Required<EventRow>>
  /** What may be the block with a number. */
  readonly blocks: (block: number) => ReadonlyArray<Uint8Array>
}

/** Looks at every page of an open file. */
export const carve = (file: number): Carved => {
  const fileSize = fstatSync(file).size
  const pageAt = (number: number): Buffer => {
    const page = Buffer.alloc(pageSize)
    readSync(file, page, 0, pageSize, (number - 1) * pageSize)
    return page
  }
  const rowAt = (page: Buffer, index: number): Found | undefined => {
    try {
      const cell = varintsIn(page, page.readUInt16BE(8 + 2 * index))
      const [size, rowid] = [cell.next(), cell.next()]
      if (size > fileSize) return undefined
      const end = cell.at + localSize(size)
      const parts = [page.subarray(cell.at, end)]
      for (let rest = size - localSize(size), link = page.subarray(end); rest > 0; rest -= pageSize - 4) {
        if (link.readUInt32BE() === 0) return undefined
        link = pageAt(link.readUInt32BE())
        parts.push(link.subarray(4))
      }
      return [rowid, columnsIn(Buffer.concat(parts, size))]
    } catch {
      return undefined
    }
  }
  const rowsOn = (number: number): ReadonlyArray<Found> => {
    const page = pageAt(number)
    const length = page[0] === tableLeaf ? Math.min(page.readUInt16BE(3), pageSize / 2) : 0
    return Array.from({ length }, (_, index) => rowAt(page, index)).filter(isNotUndefined)
  }
  const leaves: Array<{ readonly number: number; readonly seq: number }> = []
  const holders: Array<{ readonly number: number; readonly block: number }> = []
  for (let number = 2; (number - 1) * pageSize < fileSize; number++) {
    const rows = rowsOn(number)
    const first = rows.map(asEvent).find(isNotUndefined)
    if (first) leaves.push({ number, seq: first.seq })
    for (const [block] of rows.map(asBlock).filter(isNotUndefined)) holders.push({ number, block })
  }
  const pagesOf = groupBy(holders, ({ block }) => block)
  const events = function* () {
    for (const { number } of leaves.sort((a, b) => a.seq - b.seq))
      yield* rowsOn(number).map(asEvent).filter(isNotUndefined)
  }
  return {
    events: events(),
    blocks: (block) =>
      (pagesOf.get(block) ?? [])
        .flatMap(({ number }) => rowsOn(number).map(asBlock))
        .flatMap((found) => (found?.[0] === block ? [found[1]] : []))
  }
}
