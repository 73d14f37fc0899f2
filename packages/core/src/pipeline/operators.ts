import * as Chunk from "effect/Chunk"
import type * as Duration from "effect/Duration"
import * as Stream from "effect/Stream"
import { type Layout, layoutOf, metadataOf } from "../content.ts"
import { Event } from "../event.ts"
import { inParcels, oneByOne, unpack } from "./receipts.ts"
import { makeRedactEvent, redactEvent } from "./redact.ts"
import { tracksTool } from "./tracked.ts"

/** A step in a pipeline. */
export type Operator = <E, R>(events: Stream.Stream<Event, E, R>) => Stream.Stream<Event, E, R>

/** What is worth keeping. */
export interface CaptureSettings {
  /** Native tool names or kinds, in any letter case, with `*` for any text. Empty, absent or `all` means every tool. */
  readonly track_tools?: ReadonlyArray<string> | undefined
  readonly capture?: "full" | "metadata" | undefined
}

const isTracked = (names: ReadonlyArray<string>): ((event: Event) => boolean) => {
  const tracks = tracksTool(names)
  return ({ tool }) => !tool || tracks(tool)
}

/** A tool's name where content is left out. A tool of no known kind may be named by a title that quotes its input. */
export const plainToolName = ({ name, kind }: Readonly<Record<"name" | "kind", string>>): string =>
  kind !== "other" || /^[\w.:-]+$/.test(name) ? name : kind

/** Which of an event's fields are content, as its schema says. */
export const eventLayout: Layout = layoutOf(Event.ast)

/** An event without anything that a person or a model wrote, and without fields that this release does not know. */
export const withoutContent = (event: Event): Event => {
  const kept = metadataOf(event, eventLayout)
  return kept.tool ? { ...kept, tool: { ...kept.tool, name: plainToolName(kept.tool) } } : kept
}

/** Who was stopped, or would have been, must not depend on which tools are tracked. */
const isRuling = ({ decision }: Event): boolean =>
  decision !== undefined && [decision.action, decision.applied].some((action) => action === "deny" || action === "ask")

/** All that must happen to events before they are stored or sent, as a plain function. */
export const captureEvents = (settings: CaptureSettings): ((events: ReadonlyArray<Event>) => ReadonlyArray<Event>) => {
  const keep = isTracked(settings.track_tools ?? [])
  return (events) => {
    const redactOne = makeRedactEvent()
    return events
      .filter((event) => keep(event) || isRuling(event))
      .map((event) => redactOne(settings.capture === "metadata" || !keep(event) ? withoutContent(event) : event))
  }
}

/** Replaces secrets everywhere in each event. */
export const redact: Operator = Stream.map(redactEvent)

/** Drops the events of tools that are not listed by native name or by kind. Other events pass. */
export const trackTools = (names: ReadonlyArray<string>): Operator => Stream.filter(isTracked(names))

/** Drops prompts, messages, commands, paths, output and `raw`. */
export const metadataOnly: Operator = Stream.map(withoutContent)

/** `trackTools`, `metadataOnly` and `redact`, as the settings ask. */
export const capture = (settings: CaptureSettings): Operator => {
  const apply = captureEvents(settings)
  return Stream.mapChunks((events: Chunk.Chunk<Event>) => Chunk.unsafeFromArray(apply(Chunk.toReadonlyArray(events))))
}

/** Groups a stream for a Sink: a batch goes out when it is full, or has waited long enough. */
export const batch =
  (options: { readonly size?: number; readonly within?: Duration.DurationInput } = {}) =>
  <A, E, R>(items: Stream.Stream<A, E, R>): Stream.Stream<ReadonlyArray<A>, E, R> =>
    inParcels(items).pipe(
      Stream.mapConcat(oneByOne),
      Stream.groupedWithin(options.size ?? 500, options.within ?? "200 millis"),
      Stream.map((group) => {
        const parcels = Chunk.toReadonlyArray(group)
        const all = parcels.flatMap((parcel) => parcel.items)
        return { items: all.length > 0 ? [all] : [], receipts: parcels.flatMap((parcel) => parcel.receipts) }
      }),
      unpack
    )
