import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as Effect from "effect/Effect"
import { rotateToken } from "../access/tokens.ts"
import { RelayApi } from "../api.ts"
import { NotFound, unavailable } from "../errors.ts"

export const tokenRoutes = HttpApiBuilder.group(RelayApi, "tokens", (handlers) =>
  handlers.handle("rotate", ({ path: { name } }) =>
    Effect.mapError(rotateToken(name), (error) =>
      error._tag === "RelayError" ? new NotFound({ message: error.message }) : unavailable(error)
    )
  )
)
