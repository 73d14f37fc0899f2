// What a file of MCP servers should hold with and without hookline's. Undefined bytes mean no file.
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { type Node, parse } from "jsonc-parser"
import type { FileError } from "../errors.ts"
import { canonicalJson } from "../hash.ts"
import type { McpFile } from "../installer.ts"
import { type Document, decodeSettings, decodeToml, unusable, withRoot } from "./document.ts"
import { append, endOf, nodeAt, remove, replace, splice, treeOf } from "./json-text.ts"
import { isOwnEntry, keysOf } from "./mcp-entry.ts"
import { valueAt, withoutTable, withTable } from "./toml-text.ts"

type Contents = Uint8Array | undefined
type File = Pick<McpFile, "path" | "format" | "at">
type Keys = ReadonlyArray<string>

/** What it takes to give a file its old bytes back. It is no backup, because these files hold other servers' keys. */
export const Before = Schema.Struct({
  existed: Schema.Boolean,
  /** The JSON had no value at all, and this many characters. */
  blank: Schema.optional(Schema.Int),
  /** How many of the keys on the way to the entry were there. */
  depth: Schema.Int,
  /** The innermost of those objects, if it had only space in it. */
  empty: Schema.optional(Schema.String)
})
export type Before = typeof Before.Type

/** For an entry that someone else installed. */
export const unknownBefore: Before = { existed: true, depth: 1 }

const open = (file: File, bytes: Contents): Either.Either<Document & { readonly value: unknown }, FileError> =>
  file.format === "toml"
    ? decodeToml(file.path, bytes ?? new Uint8Array())
    : Either.map(decodeSettings(file.path, bytes ?? new Uint8Array()), (document) => ({
        ...document,
        value: parse(document.text)
      }))

/** The entry that a file has under hookline's name, whoever wrote it. */
export const entryIn = (file: File, bytes: Contents): Either.Either<unknown, FileError> =>
  Either.map(open(file, bytes), ({ value }) => valueAt(value, keysOf(file)))

/** Whether an entry has all that hookline would write. What the user or the agent has added to it does not matter. */
export const isCurrent = (entry: unknown, wanted: object): boolean =>
  Object.entries(wanted).every(
    ([key, value]) => value === undefined || canonicalJson(valueAt(entry, [key]) ?? null) === canonicalJson(value)
  )

const depthIn = (root: Node, keys: Keys): number => keys.findIndex((_, at) => !nodeAt(root, keys.slice(0, at + 1)))

const isBlank = (text: string, node: Node): boolean => text.slice(node.offset + 1, endOf(node) - 1).trim() === ""

/** Describes a file that does not have the entry yet. */
export const beforeOf = (file: File, bytes: Contents): Either.Either<Before, FileError> =>
  Either.map(open(file, bytes), ({ text, value }) => {
    const existed = bytes !== undefined
    if (file.format === "toml") return { existed, depth: 0 }
    if (value === undefined) return { existed, blank: text.length, depth: 0 }
    const [root, keys] = [treeOf(text), keysOf(file)]
    const depth = depthIn(root, keys)
    const inner = nodeAt(root, keys.slice(0, depth)) as Node
    return { existed, depth, empty: isBlank(text, inner) ? text.slice(inner.offset, endOf(inner)) : undefined }
  })

const withProperty = (text: string, keys: Keys, value: unknown): string | undefined => {
  const root = treeOf(text)
  const depth = depthIn(root, keys)
  if (depth < 0) return replace(text, nodeAt(root, keys) as Node, value)
  const container = nodeAt(root, keys.slice(0, depth)) as Node
  const nested = keys.slice(depth + 1).reduceRight((inner, key) => ({ [key]: inner }), value)
  return container.type === "object" ? append(text, container, nested, keys[depth]) : undefined
}

const withoutProperty = (text: string, keys: Keys, before: Before): string => {
  const rest = remove(text, nodeAt(treeOf(text), keys)?.parent as Node)
  const outer = keys.slice(0, -1)
  const container = nodeAt(treeOf(rest), outer) as Node
  if (!isBlank(rest, container)) return rest
  if (outer.length > before.depth) return withoutProperty(rest, outer, before)
  if (outer.length === 0 && before.blank !== undefined) {
    const old = rest.slice(0, before.blank)
    if (withRoot(old).replace(/\s/g, "") === rest.replace(/\s/g, "") && container.offset >= old.length) return old
  }
  return splice(rest, container.offset, endOf(container), (outer.length === before.depth && before.empty) || "{}")
}

/** The file with the entry in it. One that is out of date keeps what others have added to it. */
export const withServer = (file: File, current: Contents, wanted: object): Either.Either<Contents, FileError> =>
  Either.flatMap(open(file, current), ({ text, encode, value }) => {
    const keys = keysOf(file)
    const found = valueAt(value, keys)
    if (found !== undefined && (!isOwnEntry(found) || isCurrent(found, wanted))) return Either.right(current)
    const entry = { ...(found as object), ...wanted }
    const bare = file.format === "toml" && found !== undefined ? withoutTable(text, keys) : text
    const result =
      file.format === "toml"
        ? bare !== undefined && withTable(bare, keys, entry)
        : withProperty(withRoot(text), keys, entry)
    const shape = file.format === "toml" ? "written with [headers]" : "an object"
    return result
      ? Either.right(encode(result))
      : Either.left(unusable(file.path, `"${keys.slice(0, -1).join(".")}" should be ${shape}`))
  })

/** The file without hookline's entry, and without what was added to hold it. */
export const withoutServer = (file: File, current: Contents, before: Before): Either.Either<Contents, FileError> =>
  Either.flatMap(open(file, current), ({ text, encode, value }) => {
    const keys = keysOf(file)
    if (!isOwnEntry(valueAt(value, keys))) return Either.right(current)
    const result = file.format === "toml" ? withoutTable(text, keys) : withoutProperty(text, keys, before)
    if (result === undefined) return Either.left(unusable(file.path, `"${keys.join(".")}" has no [header] of its own`))
    return Either.right(!before.existed && result.trim() === "" ? undefined : encode(result))
  })
