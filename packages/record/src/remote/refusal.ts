// What it means when a relay, or something on the way to it, does not give the answer.
import { excerptOf } from "@hookline/core/support"
import * as Option from "effect/Option"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import { QueryError, RemoteError } from "../queries/errors.ts"
import { type Link, makeAToken, tokenVariable } from "./link.ts"

export const upgrade = "Upgrade hookline on the relay."

export const signInFix = "Check --relay. A proxy that asks people to sign in must let /v1/ through."

/** An error that may quote a server, which may quote the token. */
export const remoteError = ({ token }: Link, message: string, mayPass = false): RemoteError =>
  new RemoteError({ message: message.replaceAll(Redacted.value(token), "[REDACTED]"), mayPass })

const decodeRefusal = Schema.decodeOption(
  Schema.parseJson(
    Schema.Struct({
      _tag: Schema.optional(Schema.String),
      message: Schema.String,
      reason: Schema.optional(Schema.String)
    })
  )
)

/** A query is refused as it would be on the relay's machine, with the same words and the same exit code. */
const asOnServer = (link: Link, status: number, reason: string | undefined, message: string) => {
  const [, parameter, problem = message] = /^The parameter (\S+) (.*)$/s.exec(message) ?? []
  // It has passed this program's own check.
  if (parameter && problem.startsWith("is unknown."))
    return remoteError(link, `The relay at ${link.address} does not know --${parameter}. ${upgrade}`)
  const why = status === 404 ? "missing" : reason === "ambiguous" ? reason : "invalid"
  return new QueryError({ reason: why, parameter, problem: remoteError(link, problem).message })
}

/** Only its place is shown, since the rest of a sign-in's address may be a secret. */
const targetOf = (location: string | null, base: string): string => {
  const url = location !== null && URL.canParse(location, base) ? new URL(location, base) : undefined
  return url?.host ? `to ${url.origin}${url.pathname.replace(/\/v1\/me$/, "").slice(0, 200)}` : "elsewhere"
}

export interface Refused {
  readonly status: number
  readonly headers: Pick<Headers, "get">
  readonly text: string
}

/** `ifNoRoute` says what is wrong if a relay lacks the route. */
export const refusalOf = (
  link: Link,
  { status, headers, text }: Refused,
  ifNoRoute: string
): QueryError | RemoteError => {
  const { address, token } = link
  const fail = (message: string) => remoteError(link, message, status >= 500 || status === 429)
  if (status >= 300 && status < 400)
    return fail(
      `${address} redirects ${targetOf(headers.get("location"), address)}, which is not followed, since the token would go along. ${signInFix}`
    )
  const said = Option.getOrUndefined(decodeRefusal(text))
  const words = excerptOf(text, [Redacted.value(token)])
  if (!said)
    return fail(
      `The answer of ${address}, with status ${status}, is not a relay's${words && `: "${words}"`}. Check --relay, and any proxy on the way.`
    )
  if (said._tag === "BadRequest" || said._tag === "NotFound") return asOnServer(link, status, said.reason, said.message)
  if (status === 404) return fail(ifNoRoute)
  if (said._tag === "Unauthorized") return fail(`${address} refused ${tokenVariable}. ${words} ${makeAToken}`)
  if (said._tag === "Forbidden") return fail(`${address} refused ${tokenVariable}. ${words} Set it to such a token.`)
  return fail(`${address} answered ${status}: ${words}`)
}
