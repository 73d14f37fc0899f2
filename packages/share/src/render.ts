import { inert } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import type { Document } from "./blocks.ts"
import { briefDocument } from "./brief.ts"
import { digestOf } from "./digest.ts"
import { homeShortener } from "./homes.ts"
import type { Labels } from "./parts.ts"
import { mapTexts, type RecordedSession } from "./recorded.ts"
import { type Room, wholeDocument } from "./whole.ts"
import { fitted } from "./words.ts"

/** How a session is to be written. */
export interface RenderOptions extends Labels {
  readonly format: "markdown" | "html"
  /** Only the main points, in a size that fits a pull request. */
  readonly brief?: boolean | undefined
  /** A home to write as `~`, beside the one that the session's own paths show. */
  readonly home?: string | undefined
}

/** Markdown is also read as plain text, where nothing is folded, so it holds less. */
const formats: Readonly<
  Record<RenderOptions["format"], { readonly room: Room; readonly load: () => Promise<(document: Document) => string> }>
> = {
  markdown: {
    room: { subject: 160, output: 0, error: 400, diffLines: 30, diffWidth: 160 },
    load: async () => (await import("./markdown/document.ts")).toMarkdown
  },
  html: {
    room: { subject: 2000, output: 1000, error: 3000, diffLines: 500, diffWidth: 1000 },
    load: async () => (await import("./html/document.ts")).toHtml
  }
}

/** GitHub takes 65,536 characters in a pull request. The rest is for its author's own words. */
const briefBytes = 60_000

/** A session as a document in which recorded text can do nothing. The Markdown library is loaded only now. */
export const renderSession = (recorded: RecordedSession, options: RenderOptions): Effect.Effect<string> =>
  Effect.map(Effect.promise(formats[options.format].load), (render) => {
    const shorten = homeShortener(recorded, options.home)
    const session = mapTexts(recorded, (text) => shorten(inert(text)))
    if (!options.brief) return render(wholeDocument(session, options, formats[options.format].room))
    const digest = digestOf(session)
    return fitted(
      (room) => render(briefDocument(session, digest, options, room)),
      (text) => Buffer.byteLength(text) <= briefBytes
    )
  })
