/** Whether a host's name or address, as a URL or a socket gives it, is this machine's loopback. */
export const isLoopback = (host: string): boolean => /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host)

/** The wait that a `Retry-After` header asks for, in seconds or as a date. */
export const retryAfterMs = (header: string | null | undefined, now: number = Date.now()): number | undefined => {
  const wait = /^\d+$/.test(header?.trim() ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - now
  return Number.isNaN(wait) ? undefined : Math.max(0, wait)
}
