// Events that follow each other repeat much of their text, and each has it twice, once in `raw`. So their bodies are
// compressed together, as the lines of a block. One at a time, they would take twice the room and three times as long.
import { brotliCompressSync, brotliDecompressSync, constants, crc32 } from "node:zlib"
import { bufferOf, linesOf, withoutEnd } from "@hookline/core/support"

/** Where a body lies. */
export type Place = readonly [block: number, line: number]

/** Some bodies, each as its JSON text or as a place in these blocks. */
export interface Packed {
  readonly bodies: ReadonlyArray<string | Place>
  readonly blocks: ReadonlyArray<Uint8Array>
}

/** Reading one body means reading its whole block, and damage costs all of it. Too little text is not worth one. */
const blockLength = { least: 16 * 1024, full: 192 * 1024 }
const mostLines = 250

/** The place that an event's `body` column names, unless the column holds the body itself. */
export const placeIn = (column: string): Place | undefined => (column[0] === "[" ? JSON.parse(column) : undefined)

/** Brotli has no checksum, and with one bit changed it often gives other text. So a block starts with one. */
const checksumBytes = 4

const compress = (text: Uint8Array): Uint8Array => {
  const data = brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } })
  const checksum = Buffer.alloc(checksumBytes)
  checksum.writeUInt32BE(crc32(data))
  return Buffer.concat([checksum, data])
}

/** A damaged block has no text. */
const textIn = (block: Uint8Array | undefined = new Uint8Array()): Buffer => {
  const data = block.subarray(checksumBytes)
  if (data.length === 0 || crc32(data) !== bufferOf(block).readUInt32BE()) return Buffer.alloc(0)
  return brotliDecompressSync(data, { chunkSize: 2 * blockLength.full })
}

/** A block's lines. That of a body which was deleted is empty. */
export const linesIn = (block: Uint8Array): ReadonlyArray<Buffer> => Array.from(linesOf(textIn(block)), withoutEnd)

const lineFeed = Buffer.from("\n")

/** A block with only some of its lines left, or nothing if none is. */
export const thinned = (block: Uint8Array, isKept: (line: number) => boolean): Uint8Array | undefined => {
  const lines = linesIn(block).map((text, line) => (isKept(line) ? text : text.subarray(0, 0)))
  return lines.some(({ length }) => length > 0)
    ? compress(Buffer.concat(lines.flatMap((text) => [text, lineFeed])))
    : undefined
}

const lengthOf = (texts: ReadonlyArray<string>): number => texts.reduce((sum, { length }) => sum + length, 0)

const runsOf = (bodies: ReadonlyArray<string>): ReadonlyArray<ReadonlyArray<string>> => {
  const runs: Array<Array<string>> = []
  let length = Number.POSITIVE_INFINITY
  for (const body of bodies) {
    if (length >= blockLength.full || runs.at(-1)?.length === mostLines) {
      runs.push([])
      length = 0
    }
    runs.at(-1)?.push(body)
    length += body.length
  }
  return runs
}

/** Joining the texts first would copy each of them twice more. */
const bytesOf = (run: ReadonlyArray<string>): Uint8Array => {
  const bytes = Buffer.allocUnsafe(3 * lengthOf(run) + run.length)
  return bytes.subarray(
    0,
    run.reduce((end, body) => bytes.writeUInt8(0x0a, end + bytes.write(body, end)), 0)
  )
}

/** Leaves bodies as they are. */
export const unpacked = (bodies: ReadonlyArray<string>): Packed => ({ bodies, blocks: [] })

export const pack = (bodies: ReadonlyArray<string>): Packed => {
  if (lengthOf(bodies) < blockLength.least) return unpacked(bodies)
  const runs = runsOf(bodies)
  return {
    bodies: runs.flatMap((run, block) => run.map((_, line): Place => [block, line])),
    blocks: runs.map((run) => compress(bytesOf(run)))
  }
}

/** Finds the bodies at some places, and is quickest for those in order. It gives undefined for one that is not there. */
export const makeUnpacker = (
  blockAt: (block: number) => Uint8Array | undefined
): ((place: Place) => string | undefined) => {
  let last: { readonly block: number; readonly text: Buffer; readonly starts: Array<number> } | undefined
  return ([block, line]) => {
    if (last?.block !== block) last = { block, text: textIn(blockAt(block)), starts: [0] }
    const { text, starts } = last
    // Often one line of many is wanted. After the last line comes a start of 0.
    while (starts.length <= line + 1 && (starts.length === 1 || starts.at(-1)))
      starts.push(text.indexOf(0x0a, starts.at(-1)) + 1)
    const [start, next] = [starts[line], starts[line + 1]]
    return (next && text.toString("utf8", start, next - 1)) || undefined
  }
}
