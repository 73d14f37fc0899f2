import { stripVTControlCharacters } from "node:util"
import { redactText } from "@hookline/core/redact"

/** Collects the end of a stream, however long that is. */
export const makeTail = (mostBytes: number): { readonly add: (chunk: Buffer) => void; readonly text: () => string } => {
  const chunks: Array<Buffer> = []
  let size = 0
  return {
    add: (chunk) => {
      chunks.push(chunk)
      size += chunk.length
      while (size - (chunks[0]?.length ?? 0) >= mostBytes) size -= chunks.shift()?.length ?? 0
    },
    text: () => Buffer.concat(chunks).toString()
  }
}

const plain = (text: string): string => stripVTControlCharacters(text).replaceAll("\0", "").trim()

/** The end of some output, where tools put their verdict, without colours. A cut falls between lines where it can. */
export const endOf = (output: string, characters: number): string => {
  const text = plain(output.slice(-8 * characters))
  if (text.length <= characters && output.length <= 8 * characters) return text
  // What is left of a secret that was cut in two could not be told from other text.
  return `[The start is left out.]\n${redactText(text)
    .slice(-characters)
    .replace(/^.{0,500}\n/, "")
    .toWellFormed()}`
}

/** The start of some text, without colours. */
export const startOf = (output: string, characters: number): string => {
  const text = plain(output.slice(0, 8 * characters))
  return text.length <= characters
    ? text
    : `${redactText(text).slice(0, characters).toWellFormed()}\n[The rest is left out.]`
}
