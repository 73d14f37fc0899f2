// A cursor is the sort key of a page's last row, so rows that arrive later shift nothing.
import type { SqlClient } from "@effect/sql/SqlClient"
import type { Fragment } from "@effect/sql/Statement"
import type { Filter } from "../filter.ts"

/** Part of a list. `next` is there if more remain. */
export interface Page<A> {
  readonly items: ReadonlyArray<A>
  readonly next?: string | undefined
}

/** Whether some text has the form of a page's `next`. */
export const isCursor = (text: string): boolean => /^-?[\da-z]{1,10}_[\da-z]{1,10}$/.test(text)

/** The rows that follow a cursor, where they descend by two columns. Nothing follows text that is no cursor. */
export const following = (sql: SqlClient, cursor: string | undefined, first: string, second: string): Fragment => {
  if (cursor === undefined || !isCursor(cursor)) return sql.literal(cursor === undefined ? "TRUE" : "FALSE")
  const [a = 0, b = 0] = cursor.split("_").map((part) => Number.parseInt(part, 36))
  return sql`(${sql(first)}, ${sql(second)}) < (${a}, ${b})`
}

/** One row beyond the page tells whether more remain. */
export const withOneMore = (filter: Filter): Filter => ({ ...filter, limit: filter.limit && filter.limit + 1 })

/** The page in rows that were selected {@link withOneMore}. */
export const pageOf = <A>(rows: ReadonlyArray<A>, { limit }: Filter, keyOf: (row: A) => [number, number]): Page<A> => {
  if (!limit || rows.length <= limit) return { items: rows }
  const key = keyOf(rows[limit - 1] as A)
  return { items: rows.slice(0, limit), next: key.map((part) => part.toString(36)).join("_") }
}
