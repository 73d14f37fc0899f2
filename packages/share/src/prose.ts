// Reads the Markdown that people and models write, for both formats.
import { Marked, type Token } from "marked"

/** Longer text is shown as it is, since some of it would keep the lexer busy for seconds. */
const longest = 30_000

/** A tokenizer that gives nothing switches its syntax off, and one that gives `false` leaves it to marked. */
const reader = new Marked({
  gfm: true,
  breaks: true,
  tokenizer: {
    html: () => undefined,
    tag: () => undefined,
    // A definition would vanish from the text.
    def: () => undefined,
    // Or all between two home paths would be struck out.
    del: (text) => (text.startsWith("~~") ? false : undefined)
  }
})

/** Draws a text's tokens, among which is no HTML. It gives nothing for a text that is too long, or too deep for the stack. */
export const drawProse = (text: string, draw: (tokens: Array<Token>) => string): string | undefined => {
  try {
    return text.length <= longest ? draw(reader.lexer(text)) : undefined
  } catch {
    return undefined
  }
}

/** The headings of a reply stay below the document's own. */
export const headingLevel = (depth: number): number => Math.min(6, depth + 2)
