// The text of one export in the API reference: short, and the same whatever order the compiler met things in.
import { createHash } from "node:crypto"
import ts from "typescript"

const link = /\{@link ([\w.]+)\s*\}/g

/** Drops what says nothing about the API: modifiers, the paths of imports, and Effect's boilerplate. */
const compact = (text) =>
  text
    .replace(/^(export )?(declare )?/, "")
    .replace(/import\("[^"]*"\)\./g, "")
    .replace(/\b(\w+)\.\1\b/g, "$1")
    .replace(/;$/gm, "")
    .replace(/^ +/gm, (indent) => indent.slice(Math.floor(indent.length / 4) * 2))
    .replace(link, "`$1`")
    .replace(/new <A extends .*YieldableError & \{\s*readonly _tag: ("\w+")\s*\} & Readonly<A>/, "TaggedError<$1>")
    .replace(/\{\n\}/g, "{}")

const sortUnions = (text) =>
  text.replace(/"[^"\n]*"(?: \| "[^"\n]*")+/g, (union) => union.split(" | ").sort().join(" | "))

/** An HTTP API's type runs to pages, so only the fact of a change shows. Its routes are in /openapi.json. */
const shorten = (text) => {
  if (text.length < 4000 || !text.includes("HttpApi")) return text
  const digest = createHash("sha256").update(text.match(/\w+/g).sort().join()).digest("hex")
  return `${/^\w+ \w+/.exec(text)[0]}: HttpApi /* digest ${digest.slice(0, 12)} */`
}

/** The paragraphs and examples of an export's doc comments. An overloaded function has several. */
export const docsOf = (symbol) => {
  const comments = symbol.declarations.flatMap((one) => ts.getJSDocCommentsAndTags(one).filter(ts.isJSDoc))
  const parts = comments.flatMap(({ comment, tags = [] }) => [
    ts.getTextOfJSDocComment(comment)?.replace(link, "`$1`"),
    ...tags
      .filter(({ tagName }) => tagName.text === "example")
      .map((example) => `\`\`\`js\n${ts.getTextOfJSDocComment(example.comment)}\n\`\`\``)
  ])
  return [...new Set(parts.filter(Boolean))]
}

const nameOf = (statement) => (statement.declarationList?.declarations[0] ?? statement).name?.text

/** Gives a function from a file and a name to its declarations, with the private ones of that file that they mention. */
export const makeDescriber = (program) => {
  const checker = program.getTypeChecker()
  const emitted = new Map()
  const statementsOf = (file) => {
    const keep = (path, text) => emitted.set(file, ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true))
    if (!emitted.has(file)) program.emit(file, keep, undefined, true)
    return emitted.get(file).statements
  }

  const isObject = (type) => type.flags & ts.TypeFlags.Object
  const shapeOf = (type, outer = []) => {
    if (type.isUnion() && type.types.some(isObject) && !type.aliasSymbol)
      return type.types
        .map((one) => shapeOf(one, outer))
        .sort()
        .join(" | ")
    if (checker.isArrayType(type)) return `Array<${shapeOf(checker.getTypeArguments(type)[0], outer)}>`
    const fields = isObject(type) && !checker.isTupleType(type) && !outer.includes(type) ? type.getProperties() : []
    if (fields.length === 0) return checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation)
    const indent = "  ".repeat(outer.length)
    const lines = fields.map((field) => {
      const [whole, mark] = [checker.getTypeOfSymbol(field), field.flags & ts.SymbolFlags.Optional ? "?" : ""]
      const inner = mark && !(whole.flags & ts.TypeFlags.Unknown) ? whole.getNonNullableType() : whole
      const about = ts.displayPartsToString(field.getDocumentationComment(checker)).replace(/\s+/g, " ")
      return `${indent}  ${field.name}${mark}: ${shapeOf(inner, [...outer, type])}${about && ` // ${about}`}`
    })
    return `{\n${lines.sort().join("\n")}\n${indent}}`
  }

  /** What a Schema decodes to reads far better than the Schema's own type. */
  const schemaText = (file, name) => {
    const original = file.statements.find((one) => ts.isVariableStatement(one) && nameOf(one) === name)
    const type = original && checker.getTypeAtLocation(original.declarationList.declarations[0])
    const decoded = type?.getProperty("ast") && type.getProperty("Type")
    return decoded && `const ${name}: Schema<${shapeOf(checker.getTypeOfSymbol(decoded))}>`
  }

  const describe = (file, name, shown) => {
    const statements = statementsOf(file)
    const text = statements
      .filter((one) => nameOf(one) === name)
      .map((one) => (ts.isVariableStatement(one) && schemaText(file, name)) || compact(one.getText()))
      .map((one) => shorten(sortUnions(one)))
      .join("\n")
    const words = new Set(text.replace(/\/\*.*?\*\/| \/\/ [^\n]*|"[^"\n]*"|\w+\??:/gs, "").match(/\w+/g))
    const hidden = statements.map(nameOf).filter((other) => words.has(other) && !shown.has(other) && shown.add(other))
    return [text, ...hidden.map((other) => `/* private */ ${describe(file, other, shown)}`)].join("\n")
  }
  return describe
}
