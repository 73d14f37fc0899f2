import type { Services } from "@hookline/home"
import type { Cost } from "@hookline/insights"
import { type Answers, onOwnRecord } from "@hookline/record"
import { checkPrices } from "@hookline/standard"
import * as Effect from "effect/Effect"
import { plural, tokens } from "./format.ts"
import { say } from "./print.ts"
import type { Column } from "./table.ts"
import { oneLine } from "./text.ts"

const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`

/** An amount that comes from list prices, if there is one. */
export const estimateText = (amount: number | undefined): string =>
  amount === undefined ? "unpriced" : `~${dollars(amount)}`

/** `~` marks an estimate. What the amount leaves out is said, never shown as free. */
export const costText = ({ costUsd, estimated, unpriced = [], incomplete }: Partial<Cost>): string =>
  [
    costUsd !== undefined && `${estimated ? "~" : ""}${dollars(costUsd)}`,
    unpriced.length > 0 && "unpriced",
    incomplete && "missing tokens"
  ]
    .filter(Boolean)
    .join(" + ")

interface Spender {
  readonly usage: Cost & Parameters<typeof tokens>[0]
  readonly costOmitted?: string | undefined
}

/** A narrow screen drops the tokens first, so they never stand without the word that some are missing. */
export const spendingColumns: ReadonlyArray<Column<Spender>> = [
  { title: "cost", cell: ({ usage }) => costText(usage), right: true, optional: true },
  { title: "tokens", cell: ({ usage, costOmitted }) => (costOmitted ? "" : tokens(usage)), right: true, optional: true }
]

/** Says how many events had values that no figure takes in, if any had. `whose` may say where they came from. */
export const saySetAside = (events: number | undefined, whose = ""): Effect.Effect<void> =>
  events
    ? say(
        `Set aside: ${plural(events, "event")}${whose} had a token count, cost, duration or date that cannot be real. ` +
          "`hookline export` shows those values under `setAside`."
      )
    : Effect.void

/** Says what a total leaves out, and what to do about it. */
export const sayGaps = ({ unpriced, incomplete, setAside }: Cost): Effect.Effect<void> =>
  Effect.gen(function* () {
    const named = unpriced.filter((model) => model !== "unknown")
    if (named.length > 0)
      yield* say(`No price is known for ${named.map(oneLine).join(", ")}. Add it under \`prices\` in config.yaml.`)
    if (named.length < unpriced.length)
      yield* say("Some tokens name no model. A price for `unknown` under `prices` in config.yaml covers them.")
    if (incomplete)
      yield* say(
        `The total is incomplete: tokens are missing from some sessions of ${incomplete.map(oneLine).join(", ")}. ` +
          "`hookline backfill` adds those that an agent's history has."
      )
    yield* saySetAside(setAside)
  })

/** Names the user's prices that have no effect. */
export const sayStrayPrices: Effect.Effect<void, never, Answers | Services> = onOwnRecord(
  Effect.flatMap(checkPrices, (findings) => Effect.forEach(findings, ({ message, fix }) => say(`${message} ${fix}`)))
)
