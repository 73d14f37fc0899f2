import { hashText } from "@hookline/core/support"
import * as Schema from "effect/Schema"

/** What failed calls are grouped by. Nothing in it changes from one call to the next, or from one agent to another. */
export const Cause = Schema.Struct({
  kind: Schema.Literal("missing-program", "missing-tool", "unknown-flag", "unknown-subcommand", "error", "denied"),
  /** The program that failed or, outside a shell, the kind of file tool or the tool's name. */
  program: Schema.String,
  subcommand: Schema.optional(Schema.String),
  /** The flag or subcommand that is unknown, or the rule that denied. */
  name: Schema.optional(Schema.String),
  /** The error without its changing parts. */
  error: Schema.String
})
export type Cause = typeof Cause.Type

/** Raise it whenever some call would get another cause, so that the stored ones are worked out again. */
export const causeVersion = 4

/** A cause as the store keeps it. */
export const encodeCause = ({ kind, program, subcommand = "", name = "", error }: Cause): string =>
  JSON.stringify([program, subcommand, error, name, kind])

export const decodeCause = (text: string): Cause => {
  const [program, subcommand, error, name, kind] = JSON.parse(text)
  return { kind, program, ...(subcommand && { subcommand }), ...(name && { name }), error }
}

/** The same on every machine. */
export const idOf = (cause: Cause): string => hashText(encodeCause(cause)).slice(0, 8)

/** Whether a stored id is this cause's. A flag's cause used to name its subcommand only for well-known programs. */
export const hasId = (cause: Cause, id: string): boolean =>
  idOf(cause) === id || (cause.kind === "unknown-flag" && idOf({ ...cause, subcommand: undefined }) === id)

/** One line, such as `git push: failed to push some refs to <name>`. */
export const describeCause = ({ program, subcommand, error }: Cause): string =>
  [[program, subcommand].filter(Boolean).join(" "), error].filter(Boolean).join(": ")

/** What does not exist, as an alias would name it. */
export const unknownNameOf = ({ program, subcommand, name }: Cause): string =>
  [program, subcommand, name].filter(Boolean).join(" ")
