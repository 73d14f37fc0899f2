import * as HttpApiSchema from "@effect/platform/HttpApiSchema"
import type { QueryFailure } from "@hookline/record"
import * as Data from "effect/Data"
import * as Schema from "effect/Schema"

const message = Schema.String.annotations({ description: "The cause, and the fix" })
const status = <A>(code: number) => HttpApiSchema.annotations<A>({ status: code })

export class BadRequest extends Schema.TaggedError<BadRequest>()(
  "BadRequest",
  {
    message,
    reason: Schema.optional(Schema.String).annotations({
      description: "For a query: `invalid`, or `ambiguous` if a value fits several things"
    }),
    refused: Schema.optional(Schema.Array(Schema.Struct({ line: Schema.Int, reason: Schema.String }))).annotations({
      description: "The lines of a batch that will never be taken, counting from 1"
    })
  },
  status(400)
) {}

export class Unauthorized extends Schema.TaggedError<Unauthorized>()("Unauthorized", { message }, status(401)) {}

export class Forbidden extends Schema.TaggedError<Forbidden>()("Forbidden", { message }, status(403)) {}

export class NotFound extends Schema.TaggedError<NotFound>()("NotFound", { message }, status(404)) {}

export class TooSlow extends Schema.TaggedError<TooSlow>()("TooSlow", { message }, status(408)) {}

export class TooLarge extends Schema.TaggedError<TooLarge>()("TooLarge", { message }, status(413)) {}

export class Overloaded extends Schema.TaggedError<Overloaded>()("Overloaded", { message }, status(429)) {}

export class Unavailable extends Schema.TaggedError<Unavailable>()("Unavailable", { message }, status(503)) {}

/** The store or the settings cannot be used just now. */
export const unavailable = (cause: { readonly message: string }): Unavailable =>
  new Unavailable({ message: cause.message })

/** How a query's failure is answered. */
export const refusalOf = (error: QueryFailure): BadRequest | NotFound | Unavailable => {
  if (error._tag !== "QueryError") return unavailable(error)
  const { reason, message } = error
  return reason === "missing" ? new NotFound({ message }) : new BadRequest({ message, reason })
}

/** The relay could not start, or a token could not be made. */
export class RelayError extends Data.TaggedError("RelayError")<{
  readonly message: string
  readonly reason?: "port-in-use" | undefined
}> {}
