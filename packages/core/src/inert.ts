import { stripVTControlCharacters } from "node:util"

/** Control characters, and the marks that reverse the direction of text. */
const unsafe = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g

/** Recorded text that cannot act on a terminal. Line ends and tabs stay. */
export const inert = (text: string): string =>
  stripVTControlCharacters(text).replaceAll("\r\n", "\n").replace(unsafe, "\uFFFD")

/** JSON that is safe in a terminal too: `JSON.stringify` leaves some control characters raw. */
export const toJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(
    unsafe,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`
  )
