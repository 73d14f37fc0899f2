// A document before it has a format. Any text in it may be recorded, so a renderer trusts none.

/** A piece of a line. Its tone is for a format that has colours. */
export type Span = string | { readonly code: string } | { readonly strong: string; readonly tone?: "bad" }

export type Line = ReadonlyArray<Span>

export type Block =
  /** `about` names it in a table of contents. */
  | { readonly type: "heading"; readonly text: string; readonly about?: string | undefined }
  /** Markdown as a person or a model wrote it. */
  | { readonly type: "prompt" | "reply"; readonly text: string }
  | { readonly type: "line" | "note"; readonly line: Line }
  | { readonly type: "list"; readonly lines: ReadonlyArray<Line> }
  | { readonly type: "code"; readonly text: string; readonly language?: "sh" | "diff" | undefined }
  | { readonly type: "fold"; readonly summary: Line; readonly blocks: ReadonlyArray<Block>; readonly isOpen?: boolean }

export interface Document {
  readonly title: string
  readonly blocks: ReadonlyArray<Block>
}

export const note = (...line: Line): Block => ({ type: "note", line })

/** No block for no text. */
export const code = (text: string, language?: "sh" | "diff"): ReadonlyArray<Block> =>
  text.trim() ? [{ type: "code", text, language }] : []

export const fold = (summary: Line, blocks: ReadonlyArray<Block>, isOpen = false): Block => ({
  type: "fold",
  summary,
  blocks,
  isOpen
})
