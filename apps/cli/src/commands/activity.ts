import { answerOf, queries } from "@hookline/record"
import * as Effect from "effect/Effect"
import type { CliCommand } from "../command.ts"
import { count, localTime } from "../output/format.ts"
import { print } from "../output/print.ts"
import { table } from "../output/table.ts"
import { defineReader, sayEmpty } from "../reader.ts"

const counts = ["calls", "failed", "denied", "unknown"] as const

export const activity: CliCommand = defineReader(queries.activity, {
  examples: ["hookline activity --since 4w", "hookline activity --bucket hour --since today --json"],
  show: ({ filter, input }) =>
    Effect.flatMap(answerOf(queries.activity, filter, input), (rows) => {
      const { bucket = "day" } = input
      if (rows.length === 0) return sayEmpty("calls", filter)
      return print(
        table(rows, [
          { title: bucket, cell: ({ start }) => localTime(start).slice(0, bucket === "day" ? 10 : 16) },
          { title: "agent", cell: ({ agent }) => agent },
          ...counts.map((title) => ({ title, cell: (row: (typeof rows)[0]) => count(row[title]), right: true }))
        ])
      )
    })
})
