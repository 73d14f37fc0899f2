import type { FileSystem } from "@effect/platform/FileSystem"
import { type FileError, Host } from "@hookline/core"
import type { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { proxiesInForce } from "../deliver/variables.ts"
import { QueryError, type RemoteError } from "../queries/errors.ts"
import { linkTo } from "./link.ts"
import { remoteError, signInFix, upgrade } from "./refusal.ts"
import { getJson } from "./request.ts"

/** A token with its new secret. */
export const RotatedToken = Schema.Struct({ name: Schema.String, role: Schema.String, token: Schema.String })
export type RotatedToken = typeof RotatedToken.Type

/** Has a relay replace a token, and gives the new one. It needs an admin's token in `HOOKLINE_RELAY_TOKEN`. */
export const rotateOnRelay = (
  url: string,
  name: string
): Effect.Effect<RotatedToken, FileError | QueryError | RemoteError, FileSystem | Home | Host> =>
  Effect.gen(function* () {
    const link = yield* linkTo(url, (yield* Host).env, yield* proxiesInForce)
    // It would be in the path, and so in a proxy's log.
    if (name.startsWith("hkl_"))
      return yield* new QueryError({ reason: "invalid", problem: "Give the token's name, not the token itself." })
    const { body } = yield* getJson(link, {
      method: "POST",
      path: `/v1/tokens/${encodeURIComponent(name)}/rotate`,
      ifNoRoute: `There is no relay at ${link.address} that can rotate a token. ${upgrade}`,
      patience: "1 minute"
    })
    if (Schema.is(RotatedToken)(body)) return body
    return yield* remoteError(
      link,
      `${link.address} answered with something else, such as a sign-in page. ${signInFix}`
    )
  })
