// A history has a record for every step, each with a few of its schema's many fields. Effect's own decoder spends a
// tenth of an import on those, so the plain parts of a schema are turned into plain functions. The rest is left to it.
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as ParseResult from "effect/ParseResult"
import { isRecord } from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as AST from "effect/SchemaAST"

const misfit = Symbol("misfit")
type Read = (value: unknown) => unknown

const ofType =
  (type: string): Read =>
  (value) =>
    typeof value === type ? value : misfit

const bySchema = (ast: AST.AST): Read => {
  const decode = ParseResult.decodeUnknownEither(Schema.make(ast))
  return (value) => Either.getOrElse(decode(value), () => misfit)
}

const struct = ({ propertySignatures }: AST.TypeLiteral): Read => {
  const fields = propertySignatures.map(({ name, type, isOptional }) => ({ name, isOptional, read: compile(type) }))
  return (value) => {
    if (!isRecord(value)) return misfit
    const result: Record<PropertyKey, unknown> = {}
    for (const { name, isOptional, read } of fields) {
      const given = value[name as string]
      if (given === undefined && isOptional) continue
      const field = read(given)
      if (field === misfit) return misfit
      result[name] = field
    }
    return result
  }
}

const list =
  (read: Read): Read =>
  (value) => {
    const items = Array.isArray(value) && value.map(read)
    return !items || items.includes(misfit) ? misfit : items
  }

const firstOf =
  (members: ReadonlyArray<Read>): Read =>
  (value) => {
    for (const read of members) {
      const found = read(value)
      if (found !== misfit) return found
    }
    return misfit
  }

const refined = (ast: AST.Refinement): Read => {
  const read = compile(ast.from)
  return (value) => {
    const found = read(value)
    return found === misfit || Option.isSome(ast.filter(found, {}, ast)) ? misfit : found
  }
}

const plain = (ast: AST.AST): Read => {
  switch (ast._tag) {
    case "UnknownKeyword":
      return (value) => value
    case "UndefinedKeyword":
    case "StringKeyword":
    case "NumberKeyword":
    case "BooleanKeyword":
      return ofType(ast._tag.replace("Keyword", "").toLowerCase())
    case "Refinement":
      return refined(ast)
    case "Union":
      return firstOf(ast.types.map(compile))
    case "TupleType":
      return ast.elements.length === 0 && ast.rest.length === 1
        ? list(compile((ast.rest[0] as AST.Type).type))
        : bySchema(ast)
    case "TypeLiteral":
      return ast.indexSignatures.length === 0 && ast.propertySignatures.length > 0 ? struct(ast) : bySchema(ast)
    default:
      return bySchema(ast)
  }
}

/** The fallback by which a field of the wrong type is absent. */
export const asAbsent = (): Either.Either<undefined> => Either.right(undefined)

const compile = (ast: AST.AST): Read => {
  const fallback = ast.annotations[AST.DecodingFallbackAnnotationId]
  if (ast.annotations[AST.ParseOptionsAnnotationId] || (fallback && fallback !== asAbsent)) return bySchema(ast)
  return fallback ? firstOf([plain(ast), () => undefined]) : plain(ast)
}

/** As `Schema.decodeUnknownSync`, for parsed JSON, and several times as fast. */
export const decoder = <A, I>(schema: Schema.Schema<A, I>): ((record: unknown) => A) => {
  let read: Read | undefined
  return (record) => {
    read ??= compile(schema.ast)
    const found = read(record)
    return found === misfit ? Schema.decodeUnknownSync(schema)(record) : (found as A)
  }
}
