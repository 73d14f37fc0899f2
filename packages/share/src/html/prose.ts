import { Marked } from "marked"
import { drawProse, headingLevel } from "../prose.ts"
import { escapeHtml } from "./escape.ts"

const lineClasses: Readonly<Record<string, string>> = { "+": "added", "-": "removed", "@": "gap" }

const diffLine = (line: string): string =>
  `<span class="${lineClasses[line.charAt(0)] ?? "same"}">${escapeHtml(line)}\n</span>`

/** The line end after `<pre>` is dropped by the browser, so the text's own is kept. */
export const codeBlock = (text: string, language?: string): string =>
  language === "diff"
    ? `<pre class="diff">${text.split("\n").map(diffLine).join("")}</pre>`
    : `<pre${language === "sh" ? ' class="command"' : ""}>\n${escapeHtml(text)}</pre>`

const writer = new Marked({
  renderer: {
    code: ({ text, lang }) => codeBlock(text, lang),
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    image: ({ text, href }) => `(image: ${escapeHtml(text)} <code>${escapeHtml(href)}</code>)`,
    heading({ tokens, depth }) {
      return `<h${headingLevel(depth)}>${this.parser.parseInline(tokens)}</h${headingLevel(depth)}>`
    },
    // Only a web address is a link, and its text is always the address itself.
    link({ raw, text, href, tokens }) {
      const address = escapeHtml(href)
      const shown = /^https?:\/\//i.test(href)
        ? `<a href="${address}" rel="noreferrer">${address}</a>`
        : `<code>${address}</code>`
      if (raw.startsWith("[") && text !== href) return `${this.parser.parseInline(tokens)} (${shown})`
      return href.startsWith("mailto:") ? escapeHtml(text) : shown
    }
  }
})

/** Recorded Markdown as elements that load nothing and run nothing. */
export const prose = (recorded: string): string =>
  drawProse(recorded, (tokens) => writer.parser(tokens)) ?? codeBlock(recorded)
