/** The zone in which this process counts days. One that `TZ` gives as a rule, such as `JST-9`, has no name. */
export const timeZoneAt = (now: number): { readonly timeZone: string | undefined; readonly utcOffset: string } => {
  const name: string | undefined = new Intl.DateTimeFormat().resolvedOptions().timeZone
  const behind = new Date(now).getTimezoneOffset()
  return {
    timeZone: /^UTC$|\/(?!Unknown)/.test(name ?? "") ? name : undefined,
    utcOffset: `${behind > 0 ? "-" : "+"}${new Date(Math.abs(behind) * 60_000).toISOString().slice(11, 16)}`
  }
}
