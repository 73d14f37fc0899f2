import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import { type ParseError, parseTree, printParseErrorCode } from "jsonc-parser"
import { FileError, messageOf } from "../errors.ts"
import { encodingOf, withoutBom } from "../input/text.ts"
import { parseToml } from "./toml-text.ts"

/** A settings file's text, and the way back to bytes in its own encoding. */
export interface Document {
  readonly text: string
  readonly encode: (text: string) => Uint8Array
}

const untouched = "It was left untouched: correct it and run the command again."

/** Fails where writing the text back would not give the same bytes. */
const decodeDocument = (path: string, bytes: Uint8Array): Either.Either<Document, FileError> => {
  const encoding = encodingOf(bytes)
  const whole = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes)
  const text = withoutBom(whole)
  const encode = (content: string) => {
    const encoded = Buffer.from(
      whole.slice(0, whole.length - text.length) + content,
      encoding === "utf-8" ? "utf8" : "utf16le"
    )
    return encoding === "utf-16be" ? encoded.swap16() : encoded
  }
  return encode(text).equals(bytes)
    ? Either.right({ text, encode })
    : Either.left(new FileError({ path, reason: "is not valid UTF-8 or UTF-16", fix: untouched }))
}

/** A refusal to edit a settings file. */
export const unusable = (path: string, problem: string): FileError =>
  new FileError({ path, reason: `cannot be used: ${problem}`, fix: untouched })

/** What is wrong with some JSON that may have comments. Having no value at all is not wrong. */
const syntaxProblem = (text: string): string | undefined => {
  const errors: Array<ParseError> = []
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (!first) return !root || root.type === "object" ? undefined : "it does not hold a JSON object"
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&")
  return `${cause.toLowerCase()} on line ${text.slice(0, first.offset).split("\n").length}`
}

/** The text with `{}` added if it is blank or only comments. */
export const withRoot = (text: string): string => {
  if (parseTree(text)) return text
  const eol = text.includes("\r\n") ? "\r\n" : "\n"
  return `${text}${text === "" || text.endsWith("\n") ? "" : eol}{}${eol}`
}

/** A TOML file, checked to be one. */
export const decodeToml = (path: string, bytes: Uint8Array): Either.Either<Document & { value: unknown }, FileError> =>
  Either.flatMap(decodeDocument(path, bytes), (document) =>
    Either.try({
      try: () => ({ ...document, value: parseToml(document.text) }),
      catch: (error) =>
        unusable(path, `${messageOf(error).split("\n")[0]}${isRecord(error) ? ` on line ${error.line}` : ""}`)
    })
  )

/** A JSON settings file, checked to be one object. */
export const decodeSettings = (path: string, bytes: Uint8Array): Either.Either<Document, FileError> =>
  Either.flatMap(decodeDocument(path, bytes), (document) => {
    const problem = Either.getOrElse(
      Either.try(() => syntaxProblem(document.text)),
      () => "it is nested too deeply"
    )
    return problem ? Either.left(unusable(path, problem)) : Either.right(document)
  })
