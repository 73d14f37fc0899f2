import { connect } from "node:net"
import * as Effect from "effect/Effect"
import { HttpError } from "./error.ts"
import { hostOf, isExempt, portOf } from "./no-proxy.ts"
import { type NamedProxy, type Proxies, parseProxy, proxyVariablesIn } from "./proxy.ts"

/** How a request travels. */
export interface Route {
  readonly proxy?: NamedProxy
  /** A saved proxy that took no connection. */
  readonly absent?: NamedProxy
}

const patienceMs = 3000

const takesConnections = ({ url }: NamedProxy): Effect.Effect<boolean> =>
  Effect.async((resume) => {
    const socket = connect({ host: hostOf(url), port: portOf(url), timeout: patienceMs })
    const end = (isThere: boolean) => () => {
      socket.destroy()
      resume(Effect.succeed(isThere))
    }
    socket.on("connect", end(true)).on("error", end(false)).on("timeout", end(false))
    return Effect.sync(() => socket.destroy())
  })

/** The route that the variables give for an address. A proxy that refuses a request is never gone around. */
export const routeTo = (url: URL, { env, areSaved }: Proxies): Effect.Effect<Route, HttpError> =>
  Effect.gen(function* () {
    const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY"
    const { [variable]: value, NO_PROXY } = proxyVariablesIn(env)
    if (!value || isExempt(url, NO_PROXY)) return {}
    const proxy = yield* Effect.mapError(parseProxy(variable, value), (fault) => {
      const message = `${fault}, or add ${hostOf(url)} to NO_PROXY.`
      return new HttpError({ message, needsAttention: true, isUnsent: true })
    })
    return areSaved && !(yield* takesConnections(proxy)) ? { absent: proxy } : { proxy }
  })
