// Where a relay is and how to be let in. `forward.token` is a sender's and is for one address, so it has no part here.
import { isLoopback } from "@hookline/core/support"
import type { Proxies } from "@hookline/http"
import * as Either from "effect/Either"
import * as Redacted from "effect/Redacted"
import type { Variables } from "../deliver/variables.ts"
import { QueryError } from "../queries/errors.ts"

export const tokenVariable = "HOOKLINE_RELAY_TOKEN"
const allowHttpVariable = "HOOKLINE_RELAY_ALLOW_HTTP"

export const makeAToken = "`hookline token create NAME --role read` on the relay makes one."

export interface Link {
  /** Without a slash at its end. It may have a path, under which a proxy serves the relay. */
  readonly address: string
  readonly token: Redacted.Redacted<string>
  readonly proxies: Proxies
}

const refuse = (problem: string) => Either.left(new QueryError({ reason: "invalid", parameter: "relay", problem }))

/** Neither the URL nor the token is quoted: one is sometimes pasted in the other's place. */
export const linkTo = (typed: string, env: Variables, proxies: Proxies): Either.Either<Link, QueryError> => {
  const url = URL.canParse(typed) ? new URL(typed) : undefined
  if (!url || !/^https?:$/.test(url.protocol)) return refuse("takes an address that starts with https:// or http://.")
  if (url.username || url.password || url.search)
    return refuse(`takes an address with no password or query. The token goes in ${tokenVariable}.`)
  if (url.protocol === "http:" && !isLoopback(url.hostname) && !/^(1|true)$/i.test(env[allowHttpVariable] ?? ""))
    return refuse(`sends no token to ${url.host} over plain HTTP. Use https, or set ${allowHttpVariable}=1.`)
  const token = env[tokenVariable]?.trim() ?? ""
  if (token === "") return refuse(`needs a token in ${tokenVariable}. ${makeAToken}`)
  if (!/^[!-~]+$/.test(token))
    return refuse(`needs a token in ${tokenVariable}, which holds something else. ${makeAToken}`)
  return Either.right({
    address: url.origin + url.pathname.replace(/(?<!\/)\/+$/, ""),
    token: Redacted.make(token),
    proxies
  })
}
