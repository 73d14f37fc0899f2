import { resolve } from "node:path"
import * as Etag from "@effect/platform/Etag"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type { HttpApiDecodeError } from "@effect/platform/HttpApiError"
import * as HttpRouter from "@effect/platform/HttpRouter"
import * as NodeHttpPlatform from "@effect/platform-node/NodeHttpPlatform"
import * as NodePath from "@effect/platform-node/NodePath"
import { Chat, chatHandlers } from "@hookline/chat"
import { Host } from "@hookline/core"
import type { Services } from "@hookline/home"
import { Decider } from "@hookline/hook-runtime"
import { Reader } from "@hookline/record"
import type { Store } from "@hookline/store"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import { isTagged } from "effect/Predicate"
import type * as Scope from "effect/Scope"
import { turnsEndWithTokenLayer } from "./access/chat-turns.ts"
import { badHostIn } from "./access/hosts.ts"
import { rolesLayer } from "./access/roles.ts"
import { Verifier } from "./access/verifier.ts"
import { RelayApi } from "./api.ts"
import { chatGateLayer, chatLayer } from "./chat.ts"
import { BadRequest, RelayError } from "./errors.ts"
import { withFront } from "./http/front.ts"
import { listen } from "./http/listen.ts"
import { Metrics } from "./metrics.ts"
import { Options, type RelayOptions } from "./options.ts"
import { ingestRoutes } from "./routes/ingest.ts"
import { recordRoutes } from "./routes/record.ts"
import { serviceRoutes } from "./routes/service.ts"
import { tokenRoutes } from "./routes/tokens.ts"
import { watchRoutes } from "./routes/watch.ts"
import { TeamPolicy } from "./team-policy.ts"
import { Upkeep } from "./upkeep.ts"

const isDecodeError = (error: unknown): error is HttpApiDecodeError => isTagged(error, "HttpApiDecodeError")

/** The platform's own message quotes the whole schema. */
const plainErrors = HttpApiBuilder.middleware(RelayApi, (app) =>
  Effect.catchAll(app, (error: unknown) => {
    if (!isDecodeError(error)) return Effect.fail(error as never)
    const [issue] = error.issues
    const problem = /actual \[/.test(issue?.message ?? "") ? "is given more than once" : issue?.message
    return new BadRequest({ message: `The parameter ${issue?.path.map(String).join(".")} ${problem}.` })
  })
)

const teamPolicyOf = ({ policy }: RelayOptions): string | undefined => policy && resolve(policy)

const layer = (options: RelayOptions) =>
  HttpApiBuilder.api(RelayApi).pipe(
    Layer.provide([ingestRoutes, recordRoutes, watchRoutes, serviceRoutes, tokenRoutes, chatHandlers(RelayApi)]),
    Layer.provide(turnsEndWithTokenLayer),
    Layer.provideMerge(chatLayer),
    Layer.provide([rolesLayer, chatGateLayer, Upkeep.layer, plainErrors]),
    Layer.provide([Verifier.layer, TeamPolicy.layer, Decider.layer({ teamPolicy: teamPolicyOf(options) })]),
    Layer.provideMerge(
      Reader.layer(options.reader, options.decider && { args: options.decider, teamPolicy: teamPolicyOf(options) })
    ),
    Layer.provideMerge(Layer.mergeAll(HttpApiBuilder.Router.Live, HttpApiBuilder.Middleware.layer)),
    Layer.provideMerge(
      Layer.mergeAll(Metrics.layer, Layer.succeed(Options, options), NodeHttpPlatform.layer, NodePath.layer, Etag.layer)
    )
  )

/** A slip in these would otherwise show only on other machines. */
const checkOptions = (options: RelayOptions) =>
  Effect.gen(function* () {
    const [host, { policy }] = [badHostIn(options), options]
    if (host !== undefined)
      yield* new RelayError({
        message: `--allow-host takes one whole name, such as hookline.example.com, not "${host}".`
      })
    if (policy !== undefined && (yield* (yield* Host).readText(policy)) === undefined)
      yield* new RelayError({ message: `${policy} cannot be read. Give --policy the file of the team's policy.` })
  })

/** Stdout is for the relay's address alone. */
const logToStderr = Logger.replace(Logger.defaultLogger, Logger.withConsoleError(Logger.logfmtLogger))

/**
 * Starts a relay over the loaded plugins, and gives its URL. Closing the scope stops it gracefully: streams end, and
 * requests under way are answered.
 */
export const startRelay = (options: RelayOptions): Effect.Effect<string, RelayError, Scope.Scope | Services | Store> =>
  Effect.gen(function* () {
    yield* checkOptions(options)
    const services = yield* Layer.build(layer(options))
    const stopping = yield* Deferred.make<void>()
    const url = yield* HttpApiBuilder.httpApp.pipe(
      // The default is 100, and part of a path's pattern may stand for its id.
      HttpRouter.withRouterConfig({ maxParamLength: 8000 }),
      Effect.flatMap((routes) => withFront(routes, Deferred.await(stopping))),
      Effect.flatMap((app) => listen(app, options)),
      Effect.provide(services)
    )
    yield* Effect.addFinalizer(() => Deferred.succeed(stopping, undefined))
    // Runs first, so that readers hear how the open turns ended, and no request is left waiting for one.
    yield* Effect.addFinalizer(() => Context.get(services, Chat).close)
    return url
  }).pipe(Effect.withTracerEnabled(false), Effect.provide(logToStderr))
