import * as HttpApiMiddleware from "@effect/platform/HttpApiMiddleware"
import * as HttpApiSecurity from "@effect/platform/HttpApiSecurity"
import * as HttpApp from "@effect/platform/HttpApp"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import { currentAsker } from "@hookline/record"
import { hashToken, Store } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { Forbidden, Unauthorized, Unavailable } from "../errors.ts"
import { endStreamWhen } from "../http/streams.ts"
import { isGone, within } from "../patience.ts"
import { roles, signInRole } from "./tokens.ts"
import { type Verified, Verifier } from "./verifier.ts"

/** Whose token a request carries. */
export class Caller extends Context.Tag("@hookline/relay/Caller")<
  Caller,
  Verified & { readonly isRevoked: Effect.Effect<boolean> }
>() {}

const needsToken = {
  provides: Caller,
  failure: Schema.Union(Unauthorized, Forbidden, Unavailable),
  security: { token: HttpApiSecurity.bearer }
}

export class AnyRole extends HttpApiMiddleware.Tag<AnyRole>()("AnyRole", needsToken) {}
/** The ingest role, which also holds while the store is away. */
export class HookRole extends HttpApiMiddleware.Tag<HookRole>()("HookRole", needsToken) {}
export class IngestRole extends HttpApiMiddleware.Tag<IngestRole>()("IngestRole", needsToken) {}
export class ReadRole extends HttpApiMiddleware.Tag<ReadRole>()("ReadRole", needsToken) {}
export class AdminRole extends HttpApiMiddleware.Tag<AdminRole>()("AdminRole", needsToken) {}
export class SignInCode extends HttpApiMiddleware.Tag<SignInCode>()("SignInCode", needsToken) {}

/** The token of a Bearer header, or the password of a Basic one. */
export const tokenIn = (authorization = ""): string | undefined => {
  const [, scheme, value = ""] = /^(bearer|basic) +(\S+) *$/i.exec(authorization) ?? []
  return scheme?.toLowerCase() === "basic"
    ? /:(.+)/s.exec(Buffer.from(value, "base64").toString())?.[1]
    : value || undefined
}

/** Noting each use would add a write to every request. */
const touchEveryMs = 5000

export const notInForce: Unauthorized = new Unauthorized({
  message: "This token is unknown, has expired or was revoked."
})

export const spentLink: Unauthorized = new Unauthorized({
  message: "This sign-in link has been used, or is more than ten minutes old. `hookline ui` makes another."
})

const admitting = (accepted: ReadonlyArray<string>, check: keyof Verifier["Type"] = "verify") =>
  Effect.map(Effect.all([Store, Verifier]), ([store, verifier]) => ({
    token: () =>
      Effect.gen(function* () {
        const text = tokenIn((yield* HttpServerRequest).headers.authorization)
        if (text === undefined) {
          const message = "Send a token as a Bearer header or as the Basic password. `hookline token create` makes one."
          return yield* new Unauthorized({ message })
        }
        const hash = hashToken(text)
        const token = yield* verifier[check](hash)
        if (!token) return yield* accepted.includes(signInRole) ? spentLink : notInForce
        const { name, role, isRemembered, lastUsedAt = "1970" } = token
        if (!accepted.includes(role))
          return yield* new Forbidden({
            message: `This needs a token with the role ${accepted[0]}, and "${name}" has ${role}.`
          })
        // A hook waits for no write.
        if (!isRemembered && (yield* Clock.currentTimeMillis) - Date.parse(lastUsedAt) > touchEveryMs)
          yield* Effect.ignore(within(check === "verify" ? "250 millis" : 0, store.tokens.touch(name)))
        yield* FiberRef.set(currentAsker, name)
        const isRevoked = isGone(verifier.verify(hash))
        const revocation = Effect.repeat(Effect.delay(isRevoked, "1 second"), { until: (revoked) => revoked })
        yield* HttpApp.appendPreResponseHandler((_, response) => Effect.succeed(endStreamWhen(response, revocation)))
        return { ...token, isRevoked }
      })
  }))

export const rolesLayer: Layer.Layer<
  AnyRole | HookRole | IngestRole | ReadRole | AdminRole | SignInCode,
  never,
  Store | Verifier
> = Layer.mergeAll(
  Layer.effect(AnyRole, admitting(roles)),
  Layer.effect(HookRole, admitting(["ingest", "admin"], "verifyOrRecall")),
  Layer.effect(IngestRole, admitting(["ingest", "admin"])),
  Layer.effect(ReadRole, admitting(["read", "admin"])),
  Layer.effect(AdminRole, admitting(["admin"])),
  Layer.effect(SignInCode, admitting([signInRole]))
)
