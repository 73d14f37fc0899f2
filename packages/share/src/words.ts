// Counts, times and cuts. Each cut is marked, so that a part is never taken for the whole.

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`

/** A reader may be in any zone. */
export const timeText = (instant: string): string => `${instant.slice(0, 16).replace("T", " ")} UTC`

/** The start of a text. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length).trimEnd().toWellFormed()}…`

/** The start of a text, on one line. */
export const clipLine = (text: string, length: number): string => clip(text.replace(/\s+/g, " ").trim(), length)

/** The same for a command, whose meaning depends on where its lines end. */
export const clipCommand = (text: string, length: number): string =>
  clipLine(text.trim().replace(/\n+/g, " ⏎ "), length)

/** Both ends of a text, since an output or a reply opens with its subject and closes with its result. */
export const clipMiddle = (whole: string, length: number): string => {
  const text = whole.replace(/^\s*\n/, "").trimEnd()
  if (text.length <= length + 40) return text
  const half = Math.ceil(length / 2)
  const [head, tail] = [text.slice(0, half).replace(/\n.{0,60}$/, ""), text.slice(-half).replace(/^.{0,60}\n/, "")]
  return `${head}\n[… ${text.length - head.length - tail.length} characters left out]\n${tail}`.toWellFormed()
}

/** The first of the texts, made with ever less room, that fits. Escaping adds to a text, so its length is not known beforehand. */
export const fitted = (make: (room: (size: number) => number) => string, fits: (text: string) => boolean): string => {
  for (let scale = 1; ; scale *= 0.7) {
    const text = make((size) => Math.ceil(size * scale))
    if (fits(text) || scale < 0.001) return text
  }
}
