// Cursor publishes no .proto files, so its messages are read by field number.
import { isUtf8 } from "node:buffer"
import { bufferOf } from "./values.ts"

/** A message's fields in order. Fixed-width ones are left out. */
export type Message = ReadonlyArray<readonly [field: number, value: bigint | Uint8Array]>

const fixedWidths: Readonly<Record<number, number>> = { 1: 8, 5: 4 }

/** Undefined where the bytes are not a whole message. */
export const decodeMessage = (bytes: Uint8Array): Message | undefined => {
  const fields: Array<Message[number]> = []
  let offset = 0
  const varint = (): bigint | undefined => {
    let value = 0n
    for (let shift = 0n; shift < 70n && offset < bytes.length; shift += 7n) {
      const byte = bytes[offset++] as number
      value |= BigInt(byte & 0x7f) << shift
      if (byte < 0x80) return value
    }
    return undefined
  }
  while (offset < bytes.length) {
    const tag = Number(varint() ?? 0)
    const [field, wireType] = [Math.floor(tag / 8), tag % 8]
    const width = fixedWidths[wireType]
    if (field === 0) return undefined
    if (width) {
      offset += width
      continue
    }
    const value = wireType === 0 || wireType === 2 ? varint() : undefined
    if (value === undefined) return undefined
    const start = offset
    if (wireType === 2) offset += Number(value)
    fields.push([field, wireType === 0 ? value : bytes.subarray(start, offset)])
  }
  return offset === bytes.length ? fields : undefined
}

/** Every value of a repeated field of bytes. */
export const bytesAt = (message: Message | undefined, field: number): ReadonlyArray<Uint8Array> =>
  message?.flatMap(([number, value]) => (number === field && typeof value !== "bigint" ? [value] : [])) ?? []

export const messageAt = (message: Message | undefined, field: number): Message | undefined =>
  bytesAt(message, field).map(decodeMessage)[0]

export const textAt = (message: Message | undefined, field: number): string | undefined =>
  bytesAt(message, field).map((bytes) => bufferOf(bytes).toString())[0]

export const integerAt = (message: Message | undefined, field: number): number | undefined => {
  const value = message?.find(([number]) => number === field)?.[1]
  return typeof value === "bigint" ? Number(BigInt.asIntN(64, value)) : undefined
}

/** The texts in a message of unknown layout. Only a guess tells a text from a nested message. */
export const textsIn = (message: Message | undefined, depth = 12): ReadonlyArray<string> =>
  (message ?? []).flatMap(([, value]) => {
    if (typeof value === "bigint" || value.length === 0) return []
    const text = isUtf8(value) ? bufferOf(value).toString() : undefined
    const nested = depth > 0 && (text === undefined || /^\n|[\0-\x08\x0e-\x1a]/.test(text)) && decodeMessage(value)
    return nested ? textsIn(nested, depth - 1) : (text ?? [])
  })
