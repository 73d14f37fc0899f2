import { stripVTControlCharacters } from "node:util"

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

/** The end of some output, where tools put their verdict, without colours. A cut falls between lines where it can. */
export const endOf = (output: string, characters: number): string => {
  const text = stripVTControlCharacters(output.slice(-8 * characters))
    .replaceAll("\0", "")
    .trim()
  if (text.length <= characters && output.length <= 8 * characters) return text
  return `[The start is left out.]\n${text
    .slice(-characters)
    .replace(/^.{0,500}\n/, "")
    .toWellFormed()}`
}
