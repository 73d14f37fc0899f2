import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import type * as Schema from "effect/Schema"
import type { RemoteError } from "../queries/errors.ts"
import type { Link } from "./link.ts"
import { remoteError } from "./refusal.ts"

/** An answer that fits its Schema is kept as it came, with its order of fields and those that a newer relay adds. */
export const checked = <A>(link: Link, schema: Schema.Schema<A>, answer: unknown): Either.Either<A, RemoteError> =>
  Either.mapBoth(ParseResult.decodeUnknownEither(schema)(answer), {
    onRight: () => answer as A,
    onLeft: (issue) => {
      const field = ParseResult.ArrayFormatter.formatIssueSync(issue)[0]?.path.map(String).join(".")
      const fault = field
        ? `is not as this hookline expects, at ${field.slice(0, 100)}. Use the same version as the relay.`
        : "is not the whole JSON that a relay gives. Check any proxy on the way."
      return remoteError(link, `The answer of ${link.address} ${fault}`)
    }
  })
