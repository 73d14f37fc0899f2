import { Event } from "@hookline/core"
import { Store } from "@hookline/store"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { Priced, pricedEvents } from "../cost.ts"
import { type Answering, checkCursor, defineList, isCount } from "../define.ts"
import { choice } from "../parameters.ts"

const Counted = Schema.Struct({
  /** Reports of tokens overlap. This is what counts at the event, for each model. */
  counted: Schema.optional(Schema.Array(Schema.Struct({ model: Schema.optional(Schema.String), ...Priced.fields })))
})

type Exported = Event & typeof Counted.Type

const withCounted = (events: ReadonlyArray<Event>): Answering<ReadonlyArray<Exported>> =>
  Effect.map(pricedEvents(events), (spent) =>
    events.map((event, index) => {
      const counted = (spent[index] ?? []).map(({ group, ...figures }) => ({ model: group, ...figures }))
      return { ...event, counted: counted.length > 0 ? counted : undefined }
    })
  )

export const events = defineList({
  name: "export",
  forAgents: { counted: "false" },
  summary: "The recorded events, in the order in which they were stored",
  route: "/v1/export",
  role: "read",
  input: {
    counted: choice("WHETHER", "Whether each event has the tokens and cost that count at it, as in CSV", [
      "true",
      "false"
    ])
  },
  output: (): Schema.Schema<ReadonlyArray<Exported>> => Schema.Array(Schema.extend(Event, Counted)),
  delivery: "streamed",
  rows: (filter, { counted }) => {
    const all = Stream.flatMap(Store, (store) => store.events(filter))
    return counted === "true"
      ? Stream.mapChunksEffect(all, (some) => Effect.map(withCounted([...some]), Chunk.fromIterable))
      : all
  },
  page: (filter, { counted }, cursor = "0") =>
    Effect.gen(function* () {
      yield* checkCursor(cursor, isCount)
      const { events, next } = yield* (yield* Store).eventsAfter(Number(cursor), filter, filter.limit)
      const items = counted === "true" ? yield* withCounted(events) : events
      return { items, next: next > Number(cursor) ? String(next) : undefined }
    })
})
