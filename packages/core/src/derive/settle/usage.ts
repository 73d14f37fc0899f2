// Which reports of tokens count is chosen for the whole session. The choice stands while only the chosen ones go on.
import { partition } from "effect/Array"
import type { Event } from "../../event.ts"
import { accountKeyOf, accountsOf, isBare } from "../accounts.ts"
import { totalTokens } from "../totals.ts"

/** The one account of replies or turns that may go on after a cut. */
export interface OpenAccount {
  readonly key: string | undefined
  /** There are others, whose costs are weighed against its own. */
  readonly hasRivals: boolean
}

const isReport = ({ type, usage }: Event): boolean => type === "usage.reported" && usage !== undefined

/** Whether an event after a cut leaves the tokens before it as they are. */
export const keepsAccounts = ({ key, hasRivals }: OpenAccount, event: Event): boolean =>
  !isReport(event) || (accountKeyOf(event) === key && !(hasRivals && event.usage?.costUsd !== undefined))

/**
 * Nothing unless the other accounts ended before some settled prompt, and the fullest is clear. A running total that wins is then
 * brought up to date by the same replies. `settled` is all of a session's events before a cut, in order of time.
 */
export const openAccountOf = (settled: ReadonlyArray<Event>): OpenAccount | undefined => {
  const reports = settled.filter(isReport)
  const last = reports.findLast(({ usage }) => usage?.scope !== "session")
  const key = last && accountKeyOf(last)
  const [rivals, own] = partition(reports, (report) => accountKeyOf(report) === key)
  if (rivals.length === 0) return { key, hasRivals: false }
  const tokens = accountsOf(own).reduce((sum, { total }) => sum + totalTokens(total), 0)
  const isFullest = accountsOf(rivals).every(
    ({ scope, total }) => (scope === "session" ? 0 : totalTokens(total)) < tokens
  )
  // A running total of cost alone is never brought up to date.
  const end = rivals.findLast((report) => !isBare(report))?.time
  const isResumed = end === undefined || settled.some(({ type, time }) => type === "prompt.submitted" && time > end)
  return (isFullest || !last) && isResumed ? { key, hasRivals: true } : undefined
}

/** Among few witnesses a rival could win, so it keeps only its scope. */
export const asWitness = ({ key }: OpenAccount, event: Event): Event =>
  key !== undefined && event.usage && isReport(event) && accountKeyOf(event) !== key
    ? { ...event, usage: { scope: event.usage.scope } }
    : event
