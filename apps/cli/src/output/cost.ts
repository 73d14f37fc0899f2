import type { Cost } from "@hookline/insights"

const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`

/** `~` marks an estimate. A model without a price is said to be so, never shown as free. */
export const costText = ({ costUsd, estimated, unpriced }: Cost): string =>
  [costUsd !== undefined && `${estimated ? "~" : ""}${dollars(costUsd)}`, unpriced.length > 0 && "unpriced"]
    .filter(Boolean)
    .join(" + ")
