// Compiles each package to its dist folder. One program for all of them reads Effect's types once.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import ts from "typescript"
import { published, root } from "./workspace.js"

export const compilePackages = () => {
  const packages = published.filter(({ manifest }) => manifest.exports)
  const { config } = ts.readConfigFile(join(root, "tsconfig.json"), ts.sys.readFile)
  const { fileNames, options } = ts.parseJsonConfigFileContent(
    { ...config, include: packages.map(({ folder }) => join(folder, "src")) },
    ts.sys,
    root
  )
  // `npm run typecheck` does the checking.
  const program = ts.createProgram(fileNames, { ...options, noEmit: false, noCheck: true, declaration: true })
  for (const { folder } of packages) rmSync(join(folder, "dist"), { recursive: true, force: true })
  const { diagnostics } = program.emit(undefined, (path, text) => {
    const target = join(root, relative(root, path).replace(/([\\/])src([\\/])/, "$1dist$2"))
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(target, text)
  })
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)))
  for (const { folder } of published) cpSync(join(root, "LICENSE"), join(folder, "dist", "LICENSE"))
}
