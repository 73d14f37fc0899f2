// YAML as people really save it, read by a Schema.
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import { isRecord } from "effect/Predicate"
import * as Schema from "effect/Schema"
import type * as AST from "effect/SchemaAST"
import type * as Yaml from "yaml"
import { plain, suggest } from "../suggest.ts"

/** Something wrong in a file. Lines and columns count from 1. */
export interface Problem {
  readonly line: number
  readonly column: number
  readonly message: string
  readonly suggestion?: string | undefined
}

type Path = ReadonlyArray<PropertyKey>

/** A fault in a value, by its path of keys and indexes. */
export interface Fault {
  readonly path: Path
  readonly message: string
  readonly suggestion?: string | undefined
}

const label = (path: Path): string => {
  const key = path.findLast((part) => typeof part === "string")
  return key === undefined ? "The file" : typeof path.at(-1) === "number" ? `An entry of "${key}"` : `"${key}"`
}

interface Reading {
  readonly faults: Array<Fault>
  /** A scalar as it was typed, so that `007` stays `007`. */
  readonly typed: (path: Path) => string | undefined
}

const shapeRecord = (ast: AST.TypeLiteral, value: Readonly<Record<string, unknown>>, path: Path, reading: Reading) => {
  const fields = ast.propertySignatures
  const result = new Map<PropertyKey, unknown>()
  const before = reading.faults.length
  for (const [key, item] of Object.entries(value)) {
    const field = fields.find(({ name }) => plain(name) === plain(key))
    const type = field?.type ?? ast.indexSignatures[0]?.type
    const at = [...path, key]
    if (!type) {
      const suggestion = suggest(
        key,
        fields.map(({ name }) => String(name))
      )
      reading.faults.push({ path: at, message: `"${key}" is not a known key.`, suggestion })
    } else if (field && result.has(field.name)) reading.faults.push({ path: at, message: `"${key}" is given twice.` })
    // An empty key at the top is a list whose entries were commented out. Deeper down it would widen what it is part of.
    else if (item !== null || !field || path.length > 0) result.set(field?.name ?? key, shape(type, item, at, reading))
  }
  for (const { name, isOptional } of reading.faults.length === before ? fields : []) {
    if (isOptional || result.has(name)) continue
    reading.faults.push({
      path,
      message: `${label(path)} has no "${String(name)}".`,
      suggestion: `Add "${String(name)}:".`
    })
  }
  return Object.fromEntries(result)
}

const fromOf = (ast: AST.AST): AST.AST =>
  ast._tag === "Refinement" || ast._tag === "Transformation"
    ? fromOf(ast.from)
    : ast._tag === "Suspend"
      ? fromOf(ast.f())
      : ast

const membersOf = (ast: AST.AST): ReadonlyArray<AST.AST> => {
  const from = fromOf(ast)
  return from._tag === "Union" ? from.types.flatMap(membersOf) : from._tag === "UndefinedKeyword" ? [] : [from]
}

const shapeNames: Partial<Record<AST.AST["_tag"], string>> = {
  TypeLiteral: "keys with values",
  TupleType: "a list",
  StringKeyword: "text",
  NumberKeyword: "a number",
  BooleanKeyword: "true or false"
}

/** Brings a value into the shape that a schema expects, where there is no doubt about what was meant. */
const shape = (ast: AST.AST, value: unknown, path: Path, reading: Reading): unknown => {
  const members = membersOf(ast)
  const member = <Tag extends AST.AST["_tag"]>(tag: Tag) =>
    members.find((each): each is Extract<AST.AST, { _tag: Tag }> => each._tag === tag)
  const [record, item] = [member("TypeLiteral"), member("TupleType")?.rest[0]?.type]
  const literals = members.flatMap((each) => (each._tag === "Literal" ? [each.literal] : []))
  const text =
    typeof value === "object" ? undefined : typeof value === "string" ? value : (reading.typed(path) ?? String(value))
  if (member("UnknownKeyword") || member("AnyKeyword")) return value
  if (record && isRecord(value)) return shapeRecord(record, value, path, reading)
  if (item && Array.isArray(value)) return value.map((each, index) => shape(item, each, [...path, index], reading))
  if (text !== undefined) {
    const literal = literals.find((each) => each === value || plain(each) === plain(text))
    if (literal !== undefined) return literal
    if (member("BooleanKeyword") && /^(true|yes|on|false|no|off)$/i.test(text)) return /^(true|yes|on)$/i.test(text)
    if (member("NumberKeyword") && text.trim() !== "" && Number.isFinite(Number(value))) return Number(value)
    if (member("StringKeyword")) return text
  }
  if (item && value !== null) return [shape(item, value, path, reading)]
  const expected = [...literals.map(String), ...members.flatMap((each) => shapeNames[each._tag] ?? [])].join(" or ")
  const found =
    value === null ? "is empty" : Array.isArray(value) ? "is a list" : text === undefined ? "has keys" : `is "${text}"`
  const quoting =
    member("StringKeyword") && isRecord(value) ? 'Put text that contains ": " or "{" in quotes.' : undefined
  const suggestion = text !== undefined && literals.length > 1 ? suggest(text, literals.map(String)) : quoting
  reading.faults.push({ path, message: `${label(path)} ${found}, but must be ${expected}.`, suggestion })
  return value
}

const quoteIt = "Put a value in quotes if it starts with * ! @ & or contains a colon, and check the indentation."
const syntaxFixes: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  DUPLICATE_KEY: "Keep one of the two, or join their values in a list.",
  MULTIPLE_DOCS: 'Remove the "---" line.',
  BAD_DQ_ESCAPE: "Use single quotes around text with backslashes.",
  MISSING_CHAR: "Look for an unclosed quote or bracket here or above."
}

/** Undoes what editors and pasting from a page add: BOMs, CRLF, code fences and no-break spaces. Lines keep their numbers. */
const tidy = (source: string): string =>
  source
    .replace(/^\uFEFF+/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^```\w* *$/gm, "")
    .replace(/^[ \u00a0-]*(?:[\w-]{1,100}:[ \u00a0]+)?/gm, (start) => start.replaceAll("\u00a0", " "))

/** The deepest node on a path, and where its key or its entry starts. */
const locate = (yaml: typeof Yaml, document: Yaml.Document, path: Path) => {
  let node: unknown = document.contents
  let offset = document.contents?.range?.[0] ?? 0
  for (const part of path) {
    if (yaml.isAlias(node)) node = node.resolve(document)
    // A single value that stands for a list has no index in the file.
    if (typeof part === "number" && !yaml.isSeq(node)) continue
    const pairs = yaml.isMap(node) ? node.items : []
    const pair = pairs.find(({ key }) => String(key) === part) ?? pairs.find(({ key }) => plain(key) === plain(part))
    node = yaml.isSeq(node) ? node.items[Number(part)] : pair?.value
    const marker = pair?.key ?? node
    if (yaml.isNode(marker)) offset = marker.range?.[0] ?? offset
  }
  return { node, offset }
}

/**
 * Reads YAML text as a value of a schema, or gives every problem with its place and a suggestion. `check` adds faults
 * that the schema cannot express. The parser is loaded on first use.
 */
export const readYaml = <A, I>(
  source: string,
  schema: Schema.Schema<A, I>,
  check: (value: A) => Effect.Effect<ReadonlyArray<Fault>> = () => Effect.succeed([])
): Effect.Effect<Either.Either<A, ReadonlyArray<Problem>>> =>
  Effect.gen(function* () {
    const yaml = yield* Effect.promise(() => import("yaml"))
    const lineCounter = new yaml.LineCounter()
    const text = tidy(source)
    const document = yaml.parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" })
    const problem = (offset: number, message: string, suggestion?: string): Problem => {
      const { line, col } = lineCounter.linePos(offset)
      return { line: Math.max(line, 1), column: Math.max(col, 1), message, suggestion }
    }
    const refuse = (faults: ReadonlyArray<Fault>) =>
      Either.left(
        faults.map((each) => problem(locate(yaml, document, each.path).offset, each.message, each.suggestion))
      )

    // Later syntax errors mostly follow from the first.
    const [error] = [...document.errors, ...document.warnings]
    if (error) {
      const message = error.code === "MULTIPLE_DOCS" ? "The file holds more than one document" : error.message
      return Either.left([problem(error.pos[0], `${message}.`, syntaxFixes[error.code] ?? quoteIt)])
    }
    const parsed = Either.try((): unknown => JSON.parse(JSON.stringify(document.toJS() ?? {})))
    if (Either.isLeft(parsed)) {
      const aliases: Array<Yaml.Alias> = []
      yaml.visit(document, { Alias: (_, alias) => void aliases.push(alias) })
      const alias = aliases.find((each) => !each.resolve(document)) ?? aliases[0]
      return Either.left([
        problem(alias?.range?.[0] ?? 0, `"*${alias?.source}" is read as an alias, and cannot be expanded.`, quoteIt)
      ])
    }
    const faults: Array<Fault> = []
    const typed = (path: Path) => {
      const { node } = locate(yaml, document, path)
      return yaml.isScalar(node) ? node.source : undefined
    }
    const shaped = shape(schema.ast, parsed.right, [], { faults, typed })
    if (faults.length > 0) return refuse(faults)
    const decoded = Schema.decodeUnknownEither(schema, { errors: "all" })(shaped)
    if (Either.isLeft(decoded)) {
      // An optional key is a union with undefined, and that half of the complaint helps nobody.
      const issues = ParseResult.ArrayFormatter.formatErrorSync(decoded.left).filter(
        (issue) => !issue.message.startsWith("Expected undefined")
      )
      return refuse(issues.map(({ path, message }) => ({ path, message: `${label(path)}: ${message}.` })))
    }
    const found = yield* check(decoded.right)
    return found.length > 0 ? refuse(found) : Either.right(decoded.right)
  })
