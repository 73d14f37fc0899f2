// Writes each package's public types to its api.txt or, with --check, compares them. Every export needs a doc comment.
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join, relative } from "node:path"
import ts from "typescript"
import { makeDescriber } from "./api-text.js"
import { published, root } from "./workspace.js"

const isCheck = process.argv.includes("--check")

const entriesOf = ({ folder, manifest }) =>
  Object.entries(manifest.exports ?? {}).flatMap(([subpath, target]) =>
    target["hookline-source"]
      ? { name: manifest.name + subpath.slice(1), path: join(folder, target["hookline-source"]) }
      : []
  )

const packages = published.map((member) => ({ ...member, entries: entriesOf(member) })).filter((one) => one.entries[0])
const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile)
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root)
const host = ts.createCompilerHost(options)
const { getSourceFile } = host
// Most of Effect's text is comments, and parsing them would take seconds.
host.getSourceFile = (path, settings) =>
  getSourceFile(
    path,
    path.includes("/node_modules/") ? { ...settings, jsDocParsingMode: ts.JSDocParsingMode.ParseNone } : settings
  )
const program = ts.createProgram(
  packages.flatMap(({ entries }) => entries.map(({ path }) => path)),
  { ...options, noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true, removeComments: true },
  host
)
const checker = program.getTypeChecker()

const describe = makeDescriber(program)
const undocumented = new Set()

const describeModule = (module, prefix = "") => {
  const exported = checker.getExportsOfModule(module).toSorted((a, b) => (a.name < b.name ? -1 : 1))
  const shown = new Set(exported.map(({ name }) => name))
  return exported.flatMap((alias) => {
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias
    const [declaration] = symbol.declarations
    if (ts.isSourceFile(declaration)) return describeModule(symbol, `${alias.name}.`)
    const file = declaration.getSourceFile()
    // A Schema and its type share a name, and one comment.
    if (!symbol.declarations.some((one) => ts.getJSDocCommentsAndTags(one).some(({ comment }) => comment))) {
      const { line } = file.getLineAndCharacterOfPosition(declaration.getStart())
      undocumented.add(`${relative(root, file.fileName)}:${line + 1}: ${symbol.name} has no doc comment`)
    }
    return describe(file, symbol.name, shown).replace(new RegExp(`\\b${symbol.name}\\b`), prefix + alias.name)
  })
}

const outdated = packages.flatMap(({ folder, entries }) => {
  const sections = entries.map(({ name, path }) =>
    [`// ${name}`, ...describeModule(checker.getSymbolAtLocation(program.getSourceFile(path)))].join("\n\n")
  )
  const [path, report] = [join(folder, "api.txt"), `${sections.join("\n\n")}\n`]
  if (existsSync(path) && readFileSync(path, "utf8") === report) return []
  if (!isCheck) writeFileSync(path, report)
  return isCheck ? `${relative(root, path)} is out of date. Run \`npm run api\`, and read the diff.` : []
})

const problems = [...undocumented, ...outdated]
console.log(problems.join("\n") || `The API of ${packages.length} packages is documented and as reported.`)
process.exitCode = problems.length > 0 ? 1 : 0
