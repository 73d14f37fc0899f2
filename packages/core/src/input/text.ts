export type Encoding = "utf-8" | "utf-16le" | "utf-16be"

/** Tells the encoding from a BOM, or from where the zero byte of an ASCII first character falls. */
export const sniffEncoding = ([first, second]: Uint8Array): Encoding => {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le"
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be"
  return "utf-8"
}

/** Drops leading BOMs. PowerShell has been seen to send two. */
export const withoutBom = (text: string): string =>
  text.charCodeAt(0) === 0xfeff ? text.replace(/^\uFEFF+/, "") : text

/** UTF-8 or UTF-16 bytes as text, without BOMs. Invalid bytes become U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => withoutBom(new TextDecoder(sniffEncoding(bytes)).decode(bytes))
