// Writes the API reference in docs/api from the doc comments or, with --check, compares it. Every export needs a doc comment.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { basename, join, relative } from "node:path"
import ts from "typescript"
import { docsOf, makeDescriber } from "./api-text.js"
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
  { ...options, noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true },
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
    const name = prefix + alias.name
    const code = describe(file, symbol.name, shown).replace(new RegExp(`\\b${symbol.name}\\b`), name)
    return [`### ${name}`, ...docsOf(symbol), `\`\`\`ts\n${code}\n\`\`\``].join("\n\n")
  })
}

const origin = "`npm run api` writes this page from the doc comments."
const pageOf = ({ folder }) => `${basename(folder)}.md`

const referenceOf = ({ group, folder, manifest, entries }) => [
  `# ${manifest.name}`,
  `${manifest.description}. Its [README](../../${group}/${basename(folder)}) shows how to start. ${origin}`,
  ...entries.flatMap(({ name, path }) => [
    `## From ${name}`,
    ...describeModule(checker.getSymbolAtLocation(program.getSourceFile(path)))
  ])
]

const contents = [
  "# API reference",
  `Every export of every package, with its type. ${origin} To begin, read [Using the packages](../library.md) or [Plugins](../plugins.md).`,
  packages.map((one) => `- [${one.manifest.name}](${pageOf(one)}): ${one.manifest.description}.`).join("\n")
]

const pages = [["README.md", contents], ...packages.map((one) => [pageOf(one), referenceOf(one)])]
const reference = join(root, "docs", "api")
if (!isCheck) mkdirSync(reference, { recursive: true })
const outdated = pages.flatMap(([name, parts]) => {
  const [path, text] = [join(reference, name), `${parts.join("\n\n")}\n`]
  if (existsSync(path) && readFileSync(path, "utf8") === text) return []
  if (!isCheck) writeFileSync(path, text)
  return isCheck ? `${relative(root, path)} is out of date. Run \`npm run api\`, and read the diff.` : []
})

const problems = [...undocumented, ...outdated]
console.log(problems.join("\n") || `The API of ${packages.length} packages is documented and as reported.`)
process.exitCode = problems.length > 0 ? 1 : 0
