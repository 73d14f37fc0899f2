// Parameters arrive as text, from a flag or from a URL. A title names the value in a command's help.
import { outcomes, toolKinds } from "@hookline/core"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { DescriptionAnnotationId, TitleAnnotationId } from "effect/SchemaAST"
import { acceptedTimes, readTime } from "../time/time.ts"

/** The parameters of a query, by name. */
export type Fields = Readonly<Record<string, Schema.Schema<string> | Schema.optional<Schema.Schema.AnyNoContext>>>

/** A blank is most often a script's unset variable, and would select everything or nothing. */
const given = (title: string, description: string, faultOf?: (text: string) => string | undefined) =>
  Schema.String.pipe(
    Schema.filter((text) => (text.trim() === "" ? "has no value. Give it one, or leave it out" : faultOf?.(text)), {
      title,
      description,
      jsonSchema: {}
    })
  )

/** The thing that a query is about. A command takes it as its argument. */
export const subject = (title: string, description: string): Schema.Schema<string> => given(title, description)

const text = (...about: Parameters<typeof given>): Schema.optional<Schema.Schema<string>> =>
  Schema.optional(given(...about))

/** One of a few words, in any letter case. */
export const choice = <const A extends string>(
  title: string,
  description: string,
  choices: ReadonlyArray<A>
): Schema.optional<Schema.Schema<A, string>> => {
  const list = choices.join(", ")
  const named = (typed: string) => choices.find((each) => each === typed.toLowerCase())
  const typed = given(title, `${description}: ${list}`, (word) => (named(word) ? undefined : `takes one of ${list}`))
  return Schema.optional(
    Schema.transform(typed.annotations({ jsonSchema: { enum: choices } }), Schema.Literal(...choices), {
      decode: (word) => named(word) as A,
      encode: (word) => word
    })
  )
}

/** One of a few words, or two with a comma between them. Those that are `alone` make no pair. */
export const oneOrTwo = <const A extends string>(
  title: string,
  description: string,
  choices: ReadonlyArray<A>,
  alone: ReadonlyArray<A>
): Schema.optional<Schema.Schema<ReadonlyArray<A>, string>> => {
  const list = choices.join(", ")
  const wordsIn = (typed: string) =>
    typed
      .toLowerCase()
      .trim()
      .split(/\s*[,\s]\s*/) as Array<A>
  const faultOf = (typed: string) => {
    const words = wordsIn(typed)
    if (!words.every((word) => choices.includes(word))) return `takes one of ${list}, or two with a comma between them`
    if (words.length > 2 || words[0] === words[1]) return "takes two different things at most"
    const single = words.find((word) => alone.includes(word))
    return single && words.length > 1 ? `takes ${single} only by itself` : undefined
  }
  const typed = given(title, `${description}: ${list}`, faultOf)
  return Schema.optional(
    Schema.transform(typed, Schema.Array(Schema.Literal(...choices)), {
      decode: wordsIn,
      encode: (words) => words.join()
    })
  )
}

const time = (description: string) =>
  text("TIME", description, (typed) =>
    Either.match(readTime(typed, "start"), {
      onLeft: (why) => `cannot be read: ${why.replace(/\.$/, "")}`,
      onRight: () => undefined
    })
  )

/** What every query can be narrowed by. */
export const filters = {
  source: text("ID", "Only this agent"),
  session: text("ID", "Only this session; the start of its id will do"),
  project: text("DIR", "Only work in this folder or below it"),
  user: text("NAME", "Only this user's sessions, or . for those that name none"),
  machine: text("NAME", "Only what a relay received with the token of this name, or . for the rest"),
  repo: text("NAME", "Only sessions in this repository, or . for those in none"),
  branch: text("NAME", "Only work on this branch"),
  since: time(`From ${acceptedTimes}`),
  until: time("Up to a time; a day or a month is included"),
  tool: text("NAME", "Only calls of this tool, by the agent's own name"),
  kind: choice("KIND", "Only calls of this kind", toolKinds),
  outcome: choice("OUTCOME", "Only calls that ended so", outcomes),
  path: text("PATH", "Only calls that name this file or folder, such as src/app.ts or *.sql"),
  rule: text("ID", "Only calls that this rule decided about"),
  limit: text("N", "At most this many; 0 is all", (typed) =>
    /^\d{1,15}$/.test(typed) ? undefined : "takes a whole number, and cannot be negative"
  )
} satisfies Fields

/** What a command's help says of a parameter. */
export interface Described {
  readonly name: string
  readonly title: string
  readonly description: string
  readonly isSubject: boolean
}

/** Reads that from each parameter's Schema. */
export const describeFields = (fields: Fields): ReadonlyArray<Described> =>
  Object.entries(fields).map(([name, field]) => {
    const isSubject = Schema.isSchema(field)
    const { ast } = isSubject ? (field as Schema.Schema<string>) : (field as Schema.optional<Schema.Schema.Any>).from
    const { annotations } = ast._tag === "Transformation" ? ast.from : ast
    const [title, description] = [String(annotations[TitleAnnotationId]), String(annotations[DescriptionAnnotationId])]
    return { name, title, description, isSubject }
  })
