// One request that Slack and ntfy both accept. Slack shows the body's `text`, and ntfy fills its headers from the body.
import { excerptOf, isLoopback, retryAfterMs } from "@hookline/core/support"
import { type Outgoing, type Proxies, send } from "@hookline/http"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type Notice, type Unsent, withoutMarkup } from "./notice.ts"

/** Where a webhook is. Its path is its key, so no message quotes more than its host. */
export interface Webhook {
  readonly webhook: string
  readonly allow_http?: boolean | undefined
  readonly proxies?: Proxies | undefined
}

const [timeoutMs, attempts, longestPauseMs] = [10_000, 3, 10_000]

/** The webhook's address, or why it cannot be used. */
export const addressOf = ({ webhook, allow_http }: Webhook): Either.Either<URL, Unsent> => {
  const url = URL.canParse(webhook) ? new URL(webhook) : undefined
  if (!url || !/^https?:$/.test(url.protocol))
    return Either.left({ message: "notify.webhook must start with https:// or http://." })
  return url.protocol === "http:" && !isLoopback(url.hostname) && !allow_http
    ? Either.left({ message: `No notice is sent to ${url.host} over plain HTTP. Use https, or set notify.allow_http.` })
    : Either.right(url)
}

interface Refusal extends Unsent {
  /** How long to wait before trying again. Absent if that is useless, or if the notice may have arrived. */
  readonly pauseMs?: number | undefined
}

const requestFor = (notice: Notice): Outgoing => {
  const headers = {
    "content-type": "application/json",
    ...{ "x-template": "yes", "x-title": "{{.title}}", "x-message": "{{.message}}" }
  }
  const text = withoutMarkup(`${notice.title}\n${notice.message}`)
  const body = JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false, ...notice })
  return { method: "POST", headers, body, timeoutMs }
}

const post = (address: URL, notice: Notice, proxies: Proxies | undefined): Effect.Effect<void, Refusal> =>
  send(address, { ...requestFor(notice), proxies }).pipe(
    Effect.mapError(
      ({ message, isUnsent, needsAttention }): Refusal => ({
        message,
        pauseMs: isUnsent && !needsAttention ? 1000 : undefined
      })
    ),
    Effect.flatMap(({ status, headers, body }) => {
      if (status < 300) return Effect.void
      const excerpt = excerptOf(body.toString(), [address.pathname, address.search, ...address.pathname.split("/")])
      return Effect.fail({
        message: `${address.host} answered ${status}${excerpt && `: "${excerpt}"`}. Check notify.webhook.`,
        pauseMs: status === 429 || status === 503 ? (retryAfterMs(headers.get("retry-after")) ?? 1000) : undefined
      })
    })
  )

/** Posts a notice. It tries again only where the receiver surely did not take it. */
export const sendToWebhook = (webhook: Webhook, notice: Notice, left: number = attempts): Effect.Effect<void, Unsent> =>
  Effect.flatMap(addressOf(webhook), (address) =>
    Effect.catchIf(
      post(address, notice, webhook.proxies),
      ({ pauseMs = Number.POSITIVE_INFINITY }) => left > 1 && pauseMs <= longestPauseMs,
      ({ pauseMs = 0 }) => Effect.delay(sendToWebhook(webhook, notice, left - 1), pauseMs)
    )
  )
