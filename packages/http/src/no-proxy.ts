import { BlockList, isIP } from "node:net"
import { fitsWildcard, isLoopback } from "@hookline/core/support"

/** A URL's host as a socket takes it. */
export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, "")

/** A URL's port, which it leaves out where that is the usual one. */
export const portOf = ({ port, protocol }: URL): number => Number(port) || (protocol === "https:" ? 443 : 80)

const isInRange = (address: string, start: string, bits: string | undefined): boolean => {
  const [family, most] = isIP(start) === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const)
  if (isIP(address) !== isIP(start) || Number(bits) > most) return false
  const range = new BlockList()
  range.addSubnet(start, Number(bits ?? most), family)
  return range.check(address, family)
}

const covers = (entry: string, host: string, port: number): boolean => {
  const [, place = "", bits] = /^(?:https?:\/\/)?([^/]*)(?:\/(\d*))?$/.exec(entry) ?? []
  const [, name = place, only] = /^\[(.*)\](?::(\d+))?$/.exec(place) ?? /^([^:]*):(\d+)$/.exec(place) ?? []
  if (only !== undefined && Number(only) !== port) return false
  if (isIP(name)) return isInRange(host, name, bits || undefined)
  const domain = name.replace(/^\*?\.|\.$/g, "")
  return fitsWildcard(domain, host) || (!isIP(host) && fitsWildcard(`*.${domain}`, host))
}

/** Whether an address is reached without a proxy: it is this machine, or `NO_PROXY` lists it. No name is looked up. */
export const isExempt = (url: URL, noProxy = ""): boolean => {
  const host = hostOf(url).replace(/\.$/, "")
  const entries = noProxy.toLowerCase().match(/[^\s,;]+/g) ?? []
  const isLocal = isLoopback(host) || host === "0.0.0.0" || host.endsWith(".localhost")
  return isLocal || entries.some((entry) => covers(entry, host, portOf(url)))
}
