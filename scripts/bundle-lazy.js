// Makes a bundle's constants when they are first used. Nearly all of a short run would otherwise go to building Schemas,
// tables and Effects that it never touches.
//
//   var Event = Struct({ id }); decode(Event)
//   var Event; function Event$() { return Event = Struct({ id }) } decode(Event ?? Event$())
//
// So a constant must not be there for its side effect. Write that as a statement, which stays where it is.
import { parseAst } from "vite"

/** Effect marks all its constants as pure, and string-width's take longer to make than Node does to start. */
const pureLibrary = /node_modules\/(effect|@effect\/[^/]+|string-width)\/(dist|index)/

/** A constant of ours that reads one of these is about the moment when the program started, before any plugin ran. */
const changing = /^(process|globalThis|Date|performance|import_node_fs\d*)$/

const isFunction = ({ type }) => /Function(Expression|Declaration)$/.test(type)

/** Visits each identifier that names a variable, with its parents, the nearest first. */
const eachVariable = (node, visit, path) => {
  if (node.type === "Identifier") return visit(node, path)
  for (const key in node) {
    const isName = key === "label" || key === "meta" || ((key === "key" || key === "property") && !node.computed)
    if (isName || typeof node[key] !== "object") continue
    for (const child of [node[key]].flat()) if (child?.type) eachVariable(child, visit, { node, key, up: path })
  }
}

const isWritten = ({ node, key, up }) =>
  /^(id|params?)$/.test(key) ||
  /^(ArrayPattern|RestElement|UpdateExpression)$/.test(node.type) ||
  (key === "left" && /^(Assignment|ForIn|ForOf)/.test(node.type)) ||
  (key === "value" && up?.node.type === "ObjectPattern")

const isInFunction = (path) => path !== undefined && (isFunction(path.node) || isInFunction(path.up))

/** esbuild wraps a module that is imported dynamically, and turns its declarations into assignments. */
const wrappedBody = ({ init }) => init?.callee?.name === "__esm" && init.arguments[0].properties[0].value.body.body

/** Each statement that gives a module's variable its value. esbuild writes one for each variable. */
const definitionsIn = (statements) =>
  statements.flatMap((statement) => {
    const { declarations: [first, second] = [], expression } = statement
    if (first && wrappedBody(first)) return definitionsIn(wrappedBody(first))
    const [target, value] = first
      ? [first.id, first.init]
      : expression?.operator === "="
        ? [expression.left, expression.right]
        : []
    return target?.type === "Identifier" && value && !second ? { statement, name: target.name, value } : []
  })

/** Takes and gives esbuild's output before it is minified, where a comment names each module. */
export const withLazyConstants = (code) => {
  const program = parseAst(code)
  const [writes, reads] = [new Map(), []]
  eachVariable(program, (identifier, path) => {
    const isBare = path.key === "id" && path.node.init === null && path.up.up.node === program
    if (!isWritten(path)) reads.push({ ...identifier, isShorthand: path.node.shorthand })
    else if (!isBare) writes.set(identifier.name, (writes.get(identifier.name) ?? 0) + 1)
  })

  const modules = Array.from(code.matchAll(/^\/\/ (\S+\.[cm]?[jt]s)$/gm))
  const definitions = definitionsIn(program.body)
  const variables = new Set(definitions.flatMap(({ name }) => (writes.get(name) > 1 ? name : [])))
  const canWait = ({ name, value }) => {
    if (variables.has(name) || isFunction(value) || value.type === "Literal") return false
    const module = modules.findLast(({ index }) => index < value.start)?.[1]
    const isOurs = module?.includes("node_modules/") === false
    let isTimeless = isOurs || pureLibrary.test(module)
    eachVariable(value, (used, path) => {
      if ((variables.has(used.name) || (isOurs && changing.test(used.name))) && !isInFunction(path)) isTimeless = false
    })
    return isTimeless
  }
  const lazy = new Map(definitions.filter(canWait).map((definition) => [definition.name, definition]))

  const uses = reads
    .filter(({ name }) => lazy.has(name))
    .map(({ name, start, end, isShorthand }) => ({
      ...{ start, end },
      text: `${isShorthand ? `${name}: ` : ""}(${name} ?? ${name}$lazy())`
    }))
  const removals = Array.from(lazy.values(), ({ statement, name }) => ({
    ...statement,
    text: statement.declarations ? `var ${name};` : ""
  }))
  const edits = [...removals, ...uses].sort((a, b) => a.start - b.start)
  const edited = (start, end) => {
    let [text, at] = ["", start]
    for (let nth = edits.findIndex((edit) => edit.start >= start); edits[nth]?.start < end; nth++) {
      if (edits[nth].start < at) continue
      text += code.slice(at, edits[nth].start) + edits[nth].text
      at = edits[nth].end
    }
    return text + code.slice(at, end)
  }
  const makers = Array.from(
    lazy.values(),
    ({ name, value }) => `function ${name}$lazy() { return ${name} = (${edited(value.start, value.end)}) }\n`
  )
  return `${edited(0, code.length)}\n${makers.join("")}`
}
