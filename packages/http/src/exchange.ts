// Node's own client, since `fetch` can be given neither a proxy nor certificates.
import { existsSync, readFileSync } from "node:fs"
import * as http from "node:http"
import * as https from "node:https"
import { isIP } from "node:net"
import { rootCertificates } from "node:tls"
import * as Effect from "effect/Effect"
import type { Scope } from "effect/Scope"
import { HttpError } from "./error.ts"
import { refused, unreachable } from "./explain.ts"
import { hostOf, portOf } from "./no-proxy.ts"
import type { Outgoing } from "./outgoing.ts"
import type { NamedProxy } from "./proxy.ts"
import { routeTo } from "./route.ts"

interface Exchange {
  readonly status: number
  readonly headers: Pick<Headers, "get">
  readonly chunks: AsyncIterable<Uint8Array>
  /** Puts a failure to read the chunks into words. */
  readonly explain: (error: unknown) => HttpError
  /** What a proxy's own page may quote. */
  readonly secrets: ReadonlyArray<string>
}

const clientFor = ({ protocol }: URL) => (protocol === "https:" ? https : http)

/** Told to close, a server that refuses a large body early resets the connection, and its answer is lost. */
const keepAlive = true

const prepare = async (url: URL, proxy: NamedProxy | undefined, outgoing: Outgoing, signal: AbortSignal) => {
  const { method, headers, tls = {} } = outgoing
  const pems = Object.fromEntries(
    Object.entries(tls).flatMap(([name, path]) => (path ? [[name, readFileSync(path)]] : []))
  )
  const client = clientFor(url)
  const authority = outgoing.proxies?.authority
  // As for Node's own variable, a file that has gone is no reason to distrust the others.
  const trusted = authority && existsSync(authority) ? { ca: [...rootCertificates, readFileSync(authority)] } : {}
  const options = { ...trusted, ...pems, method, headers, signal }
  if (!proxy) return client.request(url, { ...options, agent: new client.Agent({ keepAlive }) })
  const login = proxy.login ? { "Proxy-Authorization": `Basic ${proxy.login.base64}` } : {}
  if (url.protocol === "https:") {
    const { HttpsProxyAgent } = await import("https-proxy-agent")
    // The login is a header, since the library prints its URL under DEBUG.
    const agent = new HttpsProxyAgent(proxy.url, { ...trusted, headers: login, keepAlive, signal })
    return client.request(url, { ...options, agent })
  }
  // Proxies tunnel only to port 443 as a rule, so plain HTTP is handed to them with its whole address.
  const [hostname, via] = [hostOf(proxy.url), clientFor(proxy.url)]
  return via.request(url, {
    ...trusted,
    ...{ method, signal, headers: { host: url.host, ...headers, ...login }, agent: new via.Agent({ keepAlive }) },
    ...{ protocol: proxy.url.protocol, hostname, port: portOf(proxy.url), servername: isIP(hostname) ? "" : hostname },
    path: url.origin + url.pathname + url.search
  })
}

/** Without a tunnel, a proxy's page can only be told from the receiver's answer by its looks. */
const looksLikeProxy = ({ statusCode = 0, headers }: http.IncomingMessage): boolean =>
  statusCode === 407 ||
  ([403, 500, 502, 503, 504].includes(statusCode) &&
    !headers["retry-after"] &&
    !/json|protobuf/.test(headers["content-type"] ?? ""))

const answerTo = (request: http.ClientRequest, url: URL, proxy: NamedProxy | undefined, body: Outgoing["body"]) =>
  new Promise<http.IncomingMessage>((resolve, reject) => {
    const refuse = ({ statusCode = 0, headers }: Pick<http.IncomingMessage, "statusCode" | "headers">) =>
      proxy && reject(refused(url, proxy, statusCode, `${headers["proxy-authenticate"] ?? ""}`))
    request
      .on("proxyConnect", (answer: http.IncomingMessage) => answer.statusCode === 200 || refuse(answer))
      .on("response", (answer) =>
        proxy && url.protocol === "http:" && looksLikeProxy(answer) ? refuse(answer) : resolve(answer)
      )
      .on("error", reject)
      .end(body)
  })

/** A signal that ends the exchange when the scope closes or the time is up. */
const deadline = (timeoutMs: number | undefined): Effect.Effect<AbortSignal, never, Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => {
      const ending = new AbortController()
      const giveUp = (ms: number) => ending.abort(new Error(`no answer in ${ms} ms`))
      return { ending, timer: timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs, timeoutMs) }
    }),
    ({ ending, timer }) =>
      Effect.sync(() => {
        clearTimeout(timer)
        ending.abort()
      })
  ).pipe(Effect.map(({ ending }) => ending.signal))

/** Sends a request on a connection of its own, which lasts as long as the scope. */
export const exchange = (url: URL, outgoing: Outgoing): Effect.Effect<Exchange, HttpError, Scope> =>
  Effect.gen(function* () {
    const route = yield* routeTo(url, outgoing.proxies ?? { env: process.env })
    const signal = yield* deadline(outgoing.timeoutMs)
    const explain = (error: unknown) =>
      error instanceof HttpError ? error : unreachable(url, route, signal.aborted ? signal.reason : error)
    const answer = yield* Effect.tryPromise({
      try: async () => {
        const request = await prepare(url, route.proxy, outgoing, signal)
        request.on("socket", (socket) => signal.addEventListener("abort", () => socket.destroy()))
        return answerTo(request, url, route.proxy, outgoing.body)
      },
      catch: explain
    })
    const get = (name: string) => answer.headers[name.toLowerCase()]?.toString() ?? null
    const secrets = url.protocol === "http:" ? Object.values(route.proxy?.login ?? {}) : []
    return { status: answer.statusCode ?? 0, headers: { get }, chunks: answer, explain, secrets }
  })
