/** An `assistant` line. With partial output, deltas are followed by a repeat; without it, the repeat is all there is. */
export interface TextLine {
  readonly text: string
  readonly isDelta: boolean
}

export interface Segment {
  readonly add: (line: TextLine) => void
  /** At a retry or a query, Cursor starts counting anew. */
  readonly restart: () => void
  /** The text that is certain so far. */
  readonly peek: () => string
  /** Ends the segment, and gives its text. */
  readonly take: () => string
}

/** Collects the text between two tool calls, each piece once, without being told whether partial output is on. */
export const makeSegment = (): Segment => {
  let text = ""
  /** The deltas since the last repeat. */
  let pending = ""
  /** A delta that equals all of `pending`. Just before a retry or a query, that is how a repeat looks. */
  let held = ""

  const release = () => {
    text += held
    pending += held
    held = ""
  }

  return {
    add: (line) => {
      release()
      if (line.isDelta && pending !== "" && line.text === pending) {
        held = line.text
      } else if (line.isDelta) {
        text += line.text
        pending += line.text
      } else {
        if (line.text.startsWith(pending)) text += line.text.slice(pending.length)
        pending = ""
      }
    },
    restart: () => {
      held = ""
      pending = ""
    },
    peek: () => text,
    take: () => {
      release()
      const whole = text
      text = ""
      pending = ""
      return whole
    }
  }
}
