// A test on the files of a listing, as in `Where-Object { $_.Name -eq 'bin' }`, leaves only some of them.
import { inside, someFile } from "../command.ts"
import { globOfRegex } from "../filters.ts"
import { namedIn } from "./listings.ts"
import type { Node } from "./tree.ts"
import type { Value } from "./values.ts"

/** A test of one variable's property. */
export interface Test {
  readonly variable: string
  /** The names that pass, if it is about names. */
  readonly names: ReadonlyArray<string>
}

const constants = (node: Node | undefined): ReadonlyArray<string> =>
  node?.type === "Text" ? [node.value] : node && "items" in node ? node.items.flatMap(constants) : []

/** A test that only leaves out some names, or only tells files from folders, still takes nearly everything. */
const testOf = (variable: string, property: string, operator = "", other?: Node): ReadonlyArray<Test> => {
  const isName = /^(name|fullname|basename|extension)$/i.test(property)
  if (/^psiscontainer$/i.test(property) || (isName && /^-[ci]?(ne|not)/i.test(operator))) return []
  const given = isName ? constants(other) : []
  const globs = /match$/i.test(operator) ? given.map(globOfRegex) : /(eq|like|in)$/i.test(operator) ? given : []
  const names = globs.map((glob) => (/^extension$/i.test(property) ? `*${glob}` : glob.replace(/^.*[\\/]/s, "")))
  return [
    {
      variable: variable.toLowerCase(),
      names: /^fullname$/i.test(property) ? names.filter((name) => /\w/.test(name)) : names
    }
  ]
}

const testsAt = (node: Node, operator?: string, other?: Node): ReadonlyArray<Test> => {
  switch (node.type) {
    case "Block":
    case "Group":
      return testsIn(node.body)
    case "Operation":
      // Whatever a negated test names is left out.
      if (node.operands.length === 1) return testsIn(node.operands).map((test) => ({ ...test, names: [] }))
      return node.operands.flatMap((each, at) => testsAt(each, node.operators[at], node.operands[at + 1]))
    case "Member":
      return node.target.type === "Variable" && node.name.type === "Text"
        ? testOf(node.target.name, node.name.value, operator, other)
        : testsAt(node.target)
    case "Command":
      return testsIn(node.args)
    default:
      return []
  }
}

export const testsIn = (nodes: ReadonlyArray<Node>): ReadonlyArray<Test> => nodes.flatMap((node) => testsAt(node))

/** The tests among the words of Where-Object: a block, or the short form `Name -like *.log`. */
export const testsOfWhere = (args: ReadonlyArray<Node>): ReadonlyArray<Test> => {
  const [first, second, third] = args.filter(
    (arg) => arg.type !== "Parameter" || !/^-(prop|val|filt)/i.test(arg.name.value)
  )
  if (first?.type !== "Text") return testsIn(args)
  return testOf("_", first.value, second?.type === "Parameter" ? second.name.value : undefined, third)
}

export const narrowed = (value: Value, tests: ReadonlyArray<Test>): Value =>
  value.flatMap((item): Value => {
    if (tests.length === 0 || !item.isFile || !item.value.endsWith("/*")) return [item]
    const folder = item.value.slice(0, -2)
    const named = namedIn(
      folder,
      tests.flatMap(({ names }) => names),
      item.found === true
    )
    const some = named.length > 0 ? named : [{ ...item, value: inside(folder, someFile) }]
    return some.map((word) => ({ ...word, isFile: true }))
  })
