// Finds events in a SQLite file page by page, for when the pages that lead to them are lost.
// The layout is that of https://www.sqlite.org/fileformat2.html, sections 1.6, 1.7 and 2.1.
import { closeSync, fstatSync, openSync, readSync } from "node:fs"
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

const isText = (type: number): boolean => type >= 13 && type % 2 === 1
const widthOf = (type: number): number => (type >= 12 ? (type - 12) >> 1 : ([0, 1, 2, 3, 4, 6, 8, 8][type] ?? 0))

/** A row's columns, of which only those with text are read. */
const textsIn = (record: Buffer): ReadonlyArray<string | undefined> => {
  const header = varintsIn(record, 0)
  const [end, texts] = [header.next(), [] as Array<string | undefined>]
  for (let at = end; header.at < end; ) {
    const type = header.next()
    texts.push(isText(type) ? record.toString("utf8", at, at + widthOf(type)) : undefined)
    at += widthOf(type)
  }
  return texts
}

/** The rows that look like events, in the order of their places. Any may still be damaged. */
export const carveEvents = function* (path: string): Generator<EventRow> {
  const file = openSync(path, "r")
  const fileSize = fstatSync(file).size
  const pageAt = (number: number): Buffer => {
    const page = Buffer.alloc(pageSize)
    readSync(file, page, 0, pageSize, (number - 1) * pageSize)
    return page
  }
  const rowAt = (page: Buffer, index: number): EventRow | undefined => {
    try {
      const cell = varintsIn(page, page.readUInt16BE(8 + 2 * index))
      const [size, seq] = [cell.next(), cell.next()]
      if (size > fileSize) return undefined
      const end = cell.at + localSize(size)
      const parts = [page.subarray(cell.at, end)]
      for (let rest = size - localSize(size), link = page.subarray(end); rest > 0; rest -= pageSize - 4) {
        if (link.readUInt32BE() === 0) return undefined
        link = pageAt(link.readUInt32BE())
        parts.push(link.subarray(4))
      }
      const [, id, , , , head, body] = textsIn(Buffer.concat(parts, size))
      return id && head?.startsWith("{") && body ? { seq, id, head, body } : undefined
    } catch {
      return undefined
    }
  }
  const rowsOn = function* (page: Buffer): Generator<EventRow> {
    const count = page[0] === tableLeaf ? Math.min(page.readUInt16BE(3), pageSize / 2) : 0
    for (let index = 0; index < count; index++) {
      const row = rowAt(page, index)
      if (row) yield row
    }
  }
  try {
    const leaves: Array<{ readonly number: number; readonly seq: number }> = []
    for (let number = 2; (number - 1) * pageSize < fileSize; number++) {
      const [first] = rowsOn(pageAt(number))
      if (first) leaves.push({ number, seq: first.seq })
    }
    for (const { number } of leaves.sort((a, b) => a.seq - b.seq)) yield* rowsOn(pageAt(number))
  } finally {
    closeSync(file)
  }
}
