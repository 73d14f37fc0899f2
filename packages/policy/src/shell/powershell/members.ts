// The properties and methods of .NET that name, read, write or delete a path.
import { win32 } from "node:path"
import { setEnvironment } from "../cmd/builtins.ts"
import { environment } from "../cmd/line.ts"
import { absolute, byName, inside, isComputed, type Scope, someFile, type Word } from "../command.ts"
import { type Item, isFalse, notKnown, text, textOf, unique, type Value } from "./values.ts"

/** A file as an object. It keeps its place when the folder changes. */
export const fileAt = (word: Word, { folders: [folder, other] }: Scope): Item => {
  const placed = (path: string) => (folder && !other ? absolute(path.replaceAll("\\", "/"), folder) : path)
  const search = word.search && { ...word.search, start: placed(word.search.start) }
  return { value: placed(word.value), found: word.found, glob: word.glob, search, isFile: true }
}

export const parentOf = ({ value, found }: Word): Item => ({
  value: found ? inside(win32.dirname(value), someFile) : win32.dirname(value),
  isFile: true
})

export const nameOf = ({ value }: Word): Item => ({ value: win32.basename(value), glob: false })

export const property = (value: Value, name: string): Value => {
  const key = name.toLowerCase()
  if (/^-?\d+$/.test(key) && !value[0]?.table)
    return value.some(({ inArray }) => inArray)
      ? [value.at(Number(key)) ?? []].flat().map((item) => ({ ...item, inArray: false }))
      : value[0]?.isFile
        ? value
        : notKnown
  return value.flatMap((item): Value => {
    if (item.table) return item.table.get(key) ?? notKnown
    if (key === "guid" && item.value === textOf(unique)) return unique
    if (!item.isFile) return notKnown
    if (/^(fullname|path|pspath|providerpath|source)$/.test(key)) return [item]
    if (/^(parent|directory|directoryname)$/.test(key)) return [parentOf(item)]
    return key === "name" ? [nameOf(item)] : notKnown
  })
}

/** Records what a method does as the cmdlet that does the same. */
const asCmdlet = (scope: Scope, program: string, paths: ReadonlyArray<Value>, recursive = false): void => {
  const args = [...paths.flat().map((item) => ({ ...item, data: true })), ...(recursive ? [{ value: "-Recurse" }] : [])]
  scope.run.start(
    { program, name: { value: program }, args, redirects: [], folders: scope.folders, powershell: true },
    scope
  )
}

const specialFolders = byName({
  userprofile: "USERPROFILE",
  applicationdata: "APPDATA",
  localapplicationdata: "LOCALAPPDATA"
})

const fileMethod = (method: string, [path = notKnown, second = []]: ReadonlyArray<Value>, scope: Scope): Value => {
  if (/^(read|open(read|text))/.test(method)) asCmdlet(scope, "get-content", [path])
  else if (/^(write|append|create(text)?$)/.test(method)) asCmdlet(scope, "set-content", [path])
  else if (method === "delete") asCmdlet(scope, "remove-item", [path], !isFalse(second))
  else if (method === "copy" || method === "move") asCmdlet(scope, `${method}-item`, [path, second])
  return method === "createdirectory" ? path.map((item) => fileAt(item, scope)) : notKnown
}

/** `[Type]::Method(…)`, with both names in lower case. */
export const callStatic = (type: string, method: string, args: ReadonlyArray<Value>, scope: Scope): Value => {
  const [first = notKnown, second = []] = args
  if (type === "io.file" || type === "io.directory") return fileMethod(method, args, scope)
  switch (`${type.replace(/^microsoft\.visualbasic\.fileio\./, "")}::${method}`) {
    case "filesystem::deletedirectory":
    case "filesystem::deletefile":
      asCmdlet(scope, "remove-item", [first], method === "deletedirectory")
      return []
    case "io.path::combine":
    case "io.path::join":
      return text(textOf(args.flat(), "/"))
    case "io.path::getfullpath":
      return first.map((item) => fileAt(item, scope))
    case "io.path::gettemppath":
      return text(`${scope.run.places.temp}/`)
    case "io.path::gettempfilename":
      return text(inside(scope.run.places.temp, textOf(unique)))
    case "io.path::getrandomfilename":
    case "guid::newguid":
      return unique
    case "environment::getfolderpath": {
      const name = specialFolders.get(textOf(first).toLowerCase())
      return name ? text(environment(name, scope)) : notKnown
    }
    case "environment::setenvironmentvariable":
      if (args.length === 2) setEnvironment(scope, textOf(first), textOf(second))
      return []
    default:
      return notKnown
  }
}

/** A method of an object, with its name in lower case. */
export const callMethod = (target: Value, method: string, [first]: ReadonlyArray<Value>, scope: Scope): Value => {
  // Many things that are no files have a Delete, but hardly any takes `$true`.
  const recursive = first !== undefined && textOf(first) === "True"
  if (method === "delete" && (recursive || target[0]?.isFile)) asCmdlet(scope, "remove-item", [target], recursive)
  const keepsText = method === "tostring" || (method === "trimend" && /^[\\/]*$/.test(textOf(first ?? [])))
  if (keepsText || (method === "substring" && textOf(target) === textOf(unique))) return target
  return method === "trim" && !first && !isComputed(textOf(target)) ? text(textOf(target).trim()) : notKnown
}
