import { getNodeValue, type Node } from "jsonc-parser"
import { canonicalJson } from "../hash.ts"
import type { SettingsEntry, SettingsFile } from "../installer.ts"
import { isHookProgram, isWholeCommand, ownerMark, textOfArgv } from "./command.ts"
import { append, endOf, nodeAt, remove, replace, splice, treeOf } from "./json-text.ts"

const stringsIn = (node: Node | undefined): ReadonlyArray<string> =>
  (node?.children ?? []).flatMap((child) => {
    const { type, value } = child.type === "property" ? (child.children?.[1] ?? child) : child
    return type === "string" ? value : []
  })

/** An `argv` may be one list, or a program and a list beside it. */
const argvAt = (node: Node): ReadonlyArray<string> | undefined => {
  const words = node.type === "array" ? stringsIn(node) : []
  if (!words.includes(ownerMark)) return undefined
  const beside = isHookProgram(words[0] ?? "") ? [] : stringsIn(node.parent?.parent).filter(isHookProgram).slice(0, 1)
  const argv = [...beside, ...words]
  return isHookProgram(argv[0] ?? "") ? argv : undefined
}

const markedCommands = (node: Node): ReadonlyArray<{ readonly node: Node; readonly text: string }> => {
  const argv = argvAt(node)
  if (argv) return [{ node, text: textOfArgv(argv) }]
  return node.type === "string" && node.value.includes(ownerMark)
    ? [{ node, text: node.value }]
    : (node.children ?? []).flatMap(markedCommands)
}

const textsIn = (node: Node): ReadonlyArray<string> => markedCommands(node).map(({ text }) => text)

const commandsIn = (node: Node): string => canonicalJson(textsIn(node))

const elementAround = (node: Node | undefined): Node | undefined =>
  node?.parent && node.parent.type !== "array" ? elementAround(node.parent) : node?.parent && node

/** The elements that are wholly ours: a handler, or the group around it while nobody has added to that. */
const ownElements = (root: Node): ReadonlyArray<Node> => {
  const own = markedCommands(root).flatMap(({ node, text }) => {
    const handler = elementAround(node)
    if (!handler || (handler.type === "string" && !isWholeCommand(text))) return []
    return (handler.parent?.children?.length === 1 && elementAround(handler.parent)) || handler
  })
  return [...new Set(own)]
}

const pathOf = (node: Node): ReadonlyArray<string> => {
  const { parent } = node
  if (!parent) return []
  return parent.type === "property" ? [...pathOf(parent), parent.children?.[0]?.value] : pathOf(parent)
}

/** The commands that hookline installed in some JSON. */
export const ownCommands = (text: string): ReadonlyArray<string> => ownElements(treeOf(text)).flatMap(textsIn)

/** Removes the containers on a path that are now empty, or gives them their old text if they were there before. */
const prune = (text: string, path: ReadonlyArray<string>, original: string | undefined): string => {
  const node = nodeAt(treeOf(text), path)
  if (node?.children?.length !== 0) return text
  const before = original === undefined ? undefined : nodeAt(treeOf(original), path)
  const isBlank = (source: string, { offset, length }: Node) =>
    source.slice(offset + 1, offset + length - 1).trim() === ""
  if (original !== undefined && before) {
    const old = original.slice(before.offset, endOf(before))
    const isSame = old.replace(/\s/g, "") === text.slice(node.offset, endOf(node)).replace(/\s/g, "")
    return isSame ? splice(text, node.offset, endOf(node), old) : text
  }
  return node.parent && isBlank(text, node) ? prune(remove(text, node.parent), path.slice(0, -1), original) : text
}

const removeOwn = (text: string, isUnwanted: (element: Node) => boolean, original?: string): string => {
  const element = ownElements(treeOf(text)).findLast(isUnwanted)
  return element ? removeOwn(prune(remove(text, element), pathOf(element), original), isUnwanted, original) : text
}

const addEntry = (text: string, { at, value }: SettingsEntry, isStale: (element: Node) => boolean): string => {
  const root = treeOf(text)
  const list = nodeAt(root, at)
  if (!list) {
    const depth = at.findIndex((_, index) => !nodeAt(root, at.slice(0, index + 1)))
    const nested = at.slice(depth + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), [value])
    return append(text, nodeAt(root, at.slice(0, depth)) as Node, nested, at[depth])
  }
  // The command alone identifies an entry, so a timeout that the user changed stays changed.
  const wanted = commandsIn(treeOf(JSON.stringify(value)))
  if (list.children?.some((element) => commandsIn(element) === wanted)) return text
  // In place, because an agent may tie the user's approval of each hook to its position.
  const stale = ownElements(root).find((element) => element.parent === list && isStale(element))
  return stale ? replace(text, stale, value) : append(text, list, value)
}

/** The first key on an entry's way that holds the wrong kind of value. */
export const misshapenKey = (text: string, entries: ReadonlyArray<SettingsEntry>): string | undefined => {
  const root = treeOf(text)
  for (const { at } of entries) {
    for (let depth = 1; depth <= at.length; depth++) {
      const expected = depth === at.length ? "array" : "object"
      const found = nodeAt(root, at.slice(0, depth))?.type ?? expected
      if (found !== expected) return `"${at.slice(0, depth).join(".")}" should be an ${expected}, not ${found}`
    }
  }
  return undefined
}

/** The text with exactly these entries of ours in it. */
export const withEntries = (text: string, file: SettingsFile, entries: ReadonlyArray<SettingsEntry>): string => {
  const wanted = new Set(entries.map(({ value }) => commandsIn(treeOf(JSON.stringify(value)))))
  const isStale = (element: Node) => !wanted.has(commandsIn(element))
  const withDefaults = Object.entries(file.defaults ?? {}).reduce((result, [key, value]) => {
    const root = treeOf(result)
    return nodeAt(root, [key]) ? result : append(result, root, value, key)
  }, text)
  return removeOwn(
    entries.reduce((result, entry) => addEntry(result, entry, isStale), withDefaults),
    isStale
  )
}

/** The text without our entries and what was added to hold them. `original` is the text from before they went in. */
export const withoutEntries = (text: string, file: SettingsFile, original = "{}"): string => {
  const stripped = removeOwn(text, () => true, original)
  if (stripped === text) return text
  const before = getNodeValue(treeOf(original))
  // Hooks that the user has added since may depend on the defaults.
  if (canonicalJson({ ...file.defaults, ...before }) !== canonicalJson(getNodeValue(treeOf(stripped)))) return stripped
  const withoutDefaults = Object.keys(file.defaults ?? {})
    .filter((key) => !(key in before))
    .reduceRight((result, key) => remove(result, nodeAt(treeOf(result), [key])?.parent as Node), stripped)
  return prune(withoutDefaults, [], original)
}
