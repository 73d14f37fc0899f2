import { inert } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import type { Document } from "./blocks.ts"
import { briefDocument } from "./brief.ts"
import { digestOf, isChange } from "./digest.ts"
import { homeShortener } from "./homes.ts"
import type { Labels } from "./parts.ts"
import { type CallEntry, isCall, mapTexts, type RecordedSession } from "./recorded.ts"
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

interface Format {
  readonly roomFor: (calls: ReadonlyArray<CallEntry>) => Room
  readonly load: () => Promise<(document: Document) => string>
}

/** Up to this many calls, Markdown has their outputs and whole commands. */
const fewCalls = 50

const formats: Readonly<Record<RenderOptions["format"], Format>> = {
  markdown: {
    // It is also read as plain text, where nothing is folded. So the more work there is, the less of each piece is shown.
    roomFor: (calls) => ({
      ...(calls.length <= fewCalls ? { subject: 600, output: 300 } : { subject: 140, output: 0 }),
      error: 400,
      diffLines: Math.max(24, Math.floor(800 / Math.max(2, calls.filter(isChange).length))),
      diffWidth: 200
    }),
    load: async () => (await import("./markdown/document.ts")).toMarkdown
  },
  html: {
    roomFor: () => ({ subject: 2000, output: 1000, error: 3000, diffLines: 500, diffWidth: 1000 }),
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
    if (!options.brief)
      return render(wholeDocument(session, options, formats[options.format].roomFor(session.events.filter(isCall))))
    const digest = digestOf(session)
    return fitted(
      (room) => render(briefDocument(session, digest, options, room)),
      (text) => Buffer.byteLength(text) <= briefBytes
    )
  })
