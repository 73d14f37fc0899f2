import { messageOf } from "@hookline/core"
import { hasProperty } from "effect/Predicate"
import { HttpError } from "./error.ts"
import { hostOf } from "./no-proxy.ts"
import type { NamedProxy } from "./proxy.ts"
import type { Route } from "./route.ts"

const orGoAround = (url: URL) => `add ${hostOf(url)} to NO_PROXY if it needs no proxy`

/** A name with several addresses fails once for each, and has no message of its own. */
const firstOf = (error: unknown): unknown => (error instanceof AggregateError ? error.errors[0] : error)

/** A connection's failure, as an error. */
export const unreachable = (url: URL, { proxy, absent }: Route, error: unknown): HttpError => {
  const cause = firstOf(error)
  const why = messageOf(cause).trim() || "no connection"
  const isUnsent = hasProperty(cause, "syscall") && /^(connect|getaddrinfo)$/.test(`${cause.syscall}`)
  const isUntrusted = hasProperty(cause, "code") && /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(`${cause.code}`)
  const message = [
    proxy && isUnsent
      ? `The proxy ${proxy.url.host} cannot be reached: ${why}.`
      : `${url.host} cannot be reached${proxy ? ` through the proxy ${proxy.url.host}` : ""}: ${why}.`,
    isUntrusted
      ? "For a private certificate authority, set NODE_EXTRA_CA_CERTS."
      : proxy && `Check ${proxy.variable}, or ${orGoAround(url)}.`,
    absent && `Neither can the proxy ${absent.url.host}, which \`hookline init\` saved from ${absent.variable}.`
  ]
  return new HttpError({ message: message.filter(Boolean).join(" "), needsAttention: false, isUnsent })
}

const loginFix = ({ variable, url, login }: NamedProxy, offered: string): string => {
  if (offered && !/\bbasic\b/i.test(offered))
    return "It takes no Basic login, and hookline has no other. Name a local proxy that signs in for you"
  return login
    ? `Check the user and password in ${variable}`
    : `Set ${variable} to ${url.protocol}//USER:PASSWORD@${url.host}`
}

/** A proxy's answer in place of the receiver's, as an error. Its page is not quoted, since it may show the login. */
export const refused = (url: URL, proxy: NamedProxy, status: number, offeredLogins = ""): HttpError => {
  const isTunnel = url.protocol === "https:"
  // Tinyproxy answers a wrong password with 401.
  const needsLogin = status === 407 || status === 401
  const isFinal = status < 500 && status !== 408 && status !== 429
  const who = isTunnel || needsLogin ? `answered ${status} for ${url.host}` : `or ${url.host} answered ${status}`
  const fix = needsLogin ? loginFix(proxy, offeredLogins) : isFinal ? "Have that address allowed" : "Check that address"
  const message = `The proxy ${proxy.url.host} ${who}. ${fix}, or ${orGoAround(url)}.`
  return new HttpError({ message, needsAttention: isFinal, isUnsent: isTunnel || needsLogin })
}
