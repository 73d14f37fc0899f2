import { SinkError } from "@hookline/core"
import { excerptOf, isLoopback, retryAfterMs } from "@hookline/core/support"
import { type Outgoing, type Proxies, send } from "@hookline/http"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"

/** Where a relay is, and how to be let in. */
export interface RelayLink {
  readonly url: string
  /** Of the role `ingest`. */
  readonly token: Redacted.Redacted<string>
  /** Lets the token travel over plain HTTP beyond loopback. */
  readonly allowHttp?: boolean | undefined
  /** The default is this process's variables. */
  readonly proxies?: Proxies | undefined
}

/** A relay's answer. */
export interface Answer {
  readonly status: number
  readonly headers: Pick<Headers, "get">
  readonly text: string
}

const timeoutMs = 20_000

const misconfigured = (message: string) => Either.left(new SinkError({ message, needsAttention: true }))

/** Neither the URL nor the token is quoted: one is sometimes pasted in the other's place. */
const baseOf = ({ url, token, allowHttp }: RelayLink): Either.Either<URL, SinkError> => {
  const base = URL.canParse(url) ? new URL(url.replace(/(?<!\/)\/*$/, "/")) : undefined
  if (!base || !/^https?:$/.test(base.protocol))
    return misconfigured("forward.url must start with https:// or http://.")
  if (base.username || base.password || base.search)
    return misconfigured("forward.url must have no password or query. The token goes in forward.token.")
  if (base.protocol === "http:" && !isLoopback(base.hostname) && !allowHttp)
    return misconfigured(`The token is not sent to ${base.host} over plain HTTP. Use https, or set forward.allow_http.`)
  return /^[!-~]+$/.test(Redacted.value(token))
    ? Either.right(base)
    : misconfigured("forward.token is missing or is not a token. `hookline token create` on the relay makes one.")
}

/** One request to a relay. */
export const ask = (link: RelayLink, path: string, init: Outgoing = {}): Effect.Effect<Answer, SinkError> =>
  Effect.flatMap(baseOf(link), (base) => {
    const token = Redacted.value(link.token)
    const masked = (text: string) => text.replaceAll(token, "[REDACTED]")
    const headers = { ...init.headers, authorization: `Bearer ${token}` }
    return Effect.mapBoth(send(new URL(path, base), { timeoutMs, proxies: link.proxies, ...init, headers }), {
      onSuccess: ({ status, headers, body }) => {
        const text = new TextDecoder().decode(body)
        return { status, headers, text: status < 300 ? text : masked(text) }
      },
      onFailure: ({ message, needsAttention }) => new SinkError({ message: masked(message), needsAttention })
    })
  })

const decodeMessage = Schema.decodeOption(Schema.parseJson(Schema.Struct({ message: Schema.String })))

/** An answer that is not the one wanted, as an error. */
export const unexpected = ({ status, headers, text }: Answer): SinkError => {
  const [said, page] = [decodeMessage(text), status < 300 ? "" : excerptOf(text, [])]
  const fix =
    status === 413 ? "Raise the proxy's limit on a request's size." : "Check forward.url, and any proxy on the way."
  const message =
    said._tag === "Some"
      ? `The relay answered ${status}: ${said.value.message.slice(0, 300)}`
      : `The answer, with status ${status}, is not a relay's${page && `: "${page}"`}. ${fix}`
  const needsAttention = status >= 300 && status < 500 && status !== 408 && status !== 429
  return new SinkError({ message, needsAttention, retryAfterMs: retryAfterMs(headers.get("retry-after")) })
}
