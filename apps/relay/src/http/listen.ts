import { createServer, type Server } from "node:http"
import type { Socket } from "node:net"
import type * as HttpApp from "@effect/platform/HttpApp"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import { messageOf } from "@hookline/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { RelayError } from "../errors.ts"
import { defaultPort, type RelayOptions } from "../options.ts"

/** How long requests that are under way may take once the relay is stopping. */
const grace = "10 seconds"

const cannotListen = (host: string, port: number, cause: unknown): RelayError => {
  const isTaken = messageOf(cause).includes("EADDRINUSE")
  const why = isTaken ? "it is in use. Choose another with --port" : `${messageOf(cause)}. Check --host and --port`
  return new RelayError({
    message: `Cannot listen on ${host}, port ${port}: ${why}.`,
    reason: isTaken ? "port-in-use" : undefined
  })
}

/** Takes no more connections, and lets the open ones finish. */
const stop = (server: Server, sockets: ReadonlySet<Socket>): Effect.Effect<void> =>
  Effect.gen(function* () {
    let isClosed = false
    server.close(() => {
      isClosed = true
    })
    // Browsers and `fetch` open connections ahead of need, and Node does not count those as idle.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy()
    const closeIdle = Effect.delay(
      Effect.sync(() => server.closeIdleConnections()),
      "20 millis"
    )
    yield* Effect.repeat(closeIdle, { until: () => isClosed }).pipe(Effect.interruptible, Effect.timeoutOption(grace))
    server.closeAllConnections()
  })

/** Serves an app until the scope closes, and gives its URL. */
export const listen = <R>(
  app: HttpApp.Default<never, R>,
  { host = "127.0.0.1", port = defaultPort }: RelayOptions
): Effect.Effect<string, RelayError, Exclude<R, HttpServerRequest | Scope.Scope> | Scope.Scope> =>
  Effect.gen(function* () {
    // Longer than a reverse proxy's own, so that it never reuses a connection just as we close it.
    const server = createServer({ keepAliveTimeout: 65_000 }, yield* NodeHttpServer.makeHandler(app))
    const sockets = new Set<Socket>()
    server.on("connection", (socket) => sockets.add(socket.once("close", () => sockets.delete(socket))))
    const start = Effect.async<void, RelayError>((resume) => {
      server.on("error", (cause) => resume(Effect.fail(cannotListen(host, port, cause))))
      server.listen({ host: host.replace(/^\[|\]$/g, ""), port }, () => resume(Effect.void))
    })
    yield* Effect.acquireRelease(start, () => stop(server, sockets))
    const bound = server.address() as { readonly address: string; readonly port: number }
    const name = /^(0\.0\.0\.0|::)$/.test(bound.address) ? "127.0.0.1" : bound.address
    return `http://${name.includes(":") ? `[${name}]` : name}:${bound.port}`
  })
