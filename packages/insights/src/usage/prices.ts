import { quarterMs, type ServedModel, type UsageShare } from "@hookline/store"
import type { Listing, ListPrices } from "./list-prices.ts"
import { comparable, isFree, spellingsOf } from "./names.ts"
import { completed, costAt, eachRate, type FullRates, type Rates } from "./rates.ts"

/** Rates by model name, which come before the table's. */
export type PriceOverrides = Readonly<Record<string, Rates>>

/** Prices usage that came without a cost. */
export interface Pricer {
  /** What some tokens cost, if their price is known. */
  readonly costOf: (share: UsageShare) => number | "free" | undefined
  /** If a share's rates changed during it, the length of the spans of time within which they did not. */
  readonly steadyMs: (share: UsageShare) => number | undefined
}

/** The name under which a price is missing, and under which the user can give it. */
export const nameOf = ({ model = "unknown", tier }: ServedModel): string => (tier ? `${model} (${tier})` : model)

/** Some agents offer a model's fast mode as a model of its own. */
const fastSuffix = /-fast(?=$|\[)/i

/** The same model without the surcharge for speed, if it had one. */
export const atStandardSpeed = <A extends ServedModel>(served: A): A | undefined =>
  /^(fast|priority)$/.test(served.tier ?? "") || fastSuffix.test(served.model ?? "")
    ? { ...served, tier: undefined, model: served.model?.replace(fastSuffix, "") }
    : undefined

/** The names by which a user's price can reach a model, from the most exact to the plainest. */
const namesOf = ({ model = "unknown", provider }: ServedModel, tier?: string): ReadonlyArray<string> =>
  [...(provider ? [`${provider}/${model}`] : []), ...spellingsOf(model)].map((name) =>
    comparable(tier ? `${name}-${tier}` : name)
  )

/** The names of the user's prices that fit none of some models. */
export const unmatched = (overrides: PriceOverrides, models: ReadonlyArray<ServedModel>): ReadonlyArray<string> => {
  const names = new Set(
    models.flatMap((served) => [
      ...namesOf(served),
      ...namesOf(served, served.tier),
      ...namesOf({ ...served, model: served.model?.replace(fastSuffix, "") })
    ])
  )
  return Object.keys(overrides).filter((name) => !names.has(comparable(name)))
}

/** Anthropic's surcharge for keeping a request within the United States, which the table lacks. */
const regionFactors = new Map<unknown, number>([["us", 1.1]])

type RatesAt = (time: number, prompt: number) => FullRates | undefined

interface Tariff {
  readonly ratesAt: RatesAt | "free"
  /** Where the rates come from the table. */
  readonly listing?: Listing | undefined
}

const remembered = <A>(): ((key: string, make: () => A) => A) => {
  const known = new Map<string, A>()
  return (key, make) => (known.has(key) ? known : known.set(key, make())).get(key) as A
}

/** Dated prices change at midnight in UTC. */
const dayMs = 24 * 60 * 60_000

/** The user's prices come first, then what is free, then the list prices. */
export const makePricer = ({ listingOf, factorsOf }: ListPrices, overrides: PriceOverrides = {}): Pricer => {
  const own = new Map(Object.entries(overrides).map(([name, rates]) => [comparable(name), completed(rates)]))

  const tariffOf = (served: ServedModel): Tariff => {
    const { model = "", tier, region } = served
    const given = namesOf(served, tier)
      .map((name) => own.get(name))
      .find(Boolean)
    if (given) return { ratesAt: () => given }
    if (tier) {
      const usual = tariffOf({ ...served, tier: undefined })
      if (usual.ratesAt === "free" || fastSuffix.test(model)) return usual
      const usualAt = usual.ratesAt
      const ratesAt: RatesAt = (time, prompt) => {
        const [rates, factors] = [usualAt(time, prompt), factorsOf(model, tier, prompt)]
        return rates && factors && eachRate((name) => rates[name] * factors[name])
      }
      return { ...usual, ratesAt }
    }
    if (isFree(served)) return { ratesAt: "free" }
    const listing = listingOf(served)
    // The table may take such a name for the standard model's, by its start.
    if (fastSuffix.test(model) && !listing?.model.id.includes("fast"))
      return tariffOf({ ...served, model: model.replace(fastSuffix, ""), tier: "fast" })
    const ratesAt: RatesAt = (time, prompt) => {
      const rates = listing?.ratesAt(time, prompt)
      return rates && eachRate((name) => rates[name] * (regionFactors.get(region) ?? 1))
    }
    return { ratesAt, listing }
  }

  const [tariffs, rates] = [remembered<Tariff>(), remembered<FullRates | undefined>()]
  const keyOf = ({ model, provider, tier, region }: ServedModel) => `${model}\0${provider}\0${tier}\0${region}`
  const tariffFor = (served: ServedModel) => tariffs(keyOf(served), () => tariffOf(served))
  return {
    steadyMs: ({ terms, first, last }) => {
      const { listing } = tariffFor(terms)
      if (!listing || listing.periodOf(first) === listing.periodOf(last)) return undefined
      return listing.isHourly ? quarterMs : dayMs
    },
    costOf: (share) => {
      const { terms, first } = share
      const { ratesAt, listing } = tariffFor(terms)
      if (ratesAt === "free") return ratesAt
      const found = rates(`${keyOf(terms)} ${terms.prompt} ${listing?.periodOf(first)}`, () =>
        ratesAt(first, terms.prompt)
      )
      return found && costAt(found, share)
    }
  }
}
