import type { Connection } from "@hookline/record"

const halfYearMs = 183 * 24 * 60 * 60 * 1000

/** Minutes ahead of UTC, now and in the other season. */
const offsets = (): ReadonlyArray<number> =>
  [0, halfYearMs].map((ago) => 0 - new Date(Date.now() - ago).getTimezoneOffset())

/**
 * A relay counts days in its own zone. This process takes that zone too, so that `today`, the days of a table and the
 * times beside them agree. It gives a sentence for a user whose own zone is another.
 */
export const adoptZone = ({ timeZone, utcOffset }: Pick<Connection, "timeZone" | "utcOffset">): string | undefined => {
  const [own, isAhead, clock] = [offsets(), utcOffset.startsWith("+"), utcOffset.slice(1)]
  const minutes = (isAhead ? 1 : -1) * (60 * Number(clock.slice(0, 2)) + Number(clock.slice(3)))
  // It stands in where there is no name, or one that this Node does not know. Its sign is the other way round.
  const fixed = `Etc/GMT${isAhead ? "-" : "+"}${Number(clock.slice(0, 2))}`
  const zone = [timeZone ?? [], fixed].flat().find((candidate) => {
    process.env.TZ = candidate
    return offsets()[0] === minutes
  })
  if (zone === undefined) {
    process.env.TZ = "UTC"
    return `The relay counts days at UTC${utcOffset}, which has no name. All other times are in UTC.`
  }
  const name = zone === timeZone ? zone : `UTC${utcOffset}`
  return offsets().join() === own.join() ? undefined : `Times and days are in the relay's zone, ${name}.`
}
