// A call's paths are content, which SQL cannot read. So the search index names the calls that may fit, and those are read.
import { SqlClient } from "@effect/sql/SqlClient"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { eventsAt } from "../bodies/read.ts"
import { Dialect } from "../dialect/dialect.ts"
import { firstOfThing, namesPath, type OnPath } from "../filter.ts"
import { belowRoot } from "../path-pattern.ts"
import type { Query } from "../rows.ts"
import { lastBand, tableOf } from "../search/shelves.ts"
import type { Term } from "../search/terms.ts"
import { wordsOf } from "../search/words.ts"

/** The words that every path which fits must have. One that touches a `*` may be only a part of a word. */
const termsIn = (pattern: string): ReadonlyArray<Term> =>
  pattern.split("*").flatMap((piece, place, { length }) => {
    const whole = piece
      .replace(place > 0 ? /^[^/\\. _-]*/ : /^/, "")
      .replace(place < length - 1 ? /[^/\\. _-]*$/ : /$/, "")
    const words = wordsOf(whole)
    return words.length > 0 ? { words, isWhole: true } : []
  })

const eventsAtOnce = 500

/** The calls that name a path, as far as the index has come and the calls have been derived. */
export const callsOnPath = (pattern: string): Query<OnPath> =>
  Effect.gen(function* () {
    const [sql, { search }, terms] = [yield* SqlClient, yield* Dialect, termsIn(belowRoot(pattern))]
    const onShelf = (shelf: "inputs" | "outputs") =>
      sql`SELECT seq FROM (${search.candidates(tableOf(shelf), terms, 0, lastBand)}) y`
    const among = terms.length > 0 ? sql`e.seq IN (${onShelf("inputs")} UNION ALL ${onShelf("outputs")})` : sql`1 = 1`
    const rows = yield* sql<{ seq: number; call: number }>`
      SELECT e.seq, c.seq AS call FROM events e CROSS JOIN calls c
      WHERE ${among} AND c.ref = e.ref AND c.seq = ${sql.literal(firstOfThing)} AND c.kind <> 'shell' ORDER BY e.seq`
    const calls = new Set<number>()
    for (const chunk of Arr.chunksOf(rows, eventsAtOnce)) {
      const events = yield* eventsAt(chunk.map(({ seq }) => seq))
      for (const { seq, call } of chunk) if (namesPath(pattern, events.get(seq)?.tool)) calls.add(call)
    }
    return { pattern, calls: [...calls] }
  })
