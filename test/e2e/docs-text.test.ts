import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import ts from "typescript"
import { expect, it } from "vitest"
import { published } from "../../scripts/workspace.js"
import { repository } from "../support/machine.js"
import { blocksIn, pages } from "../support/markdown.ts"
import { useMachine } from "../support/use-machine.ts"

/** Samples of output, and other programs' settings. */
const unchecked = ["", "ini", "markdown", "nginx"]

it("has no block in a language that escapes these tests", () => {
  const known = ["sh", "js", "ts", "yaml", "json", ...unchecked]
  expect(pages.flatMap(({ blocks }) => blocks).filter(({ language }) => !known.includes(language))).toEqual([])
})

it("links only to files and headings that exist", () => {
  const anchorsOf = (target) =>
    Array.from(pages.find(({ path }) => path === target)?.prose.matchAll(/^#+ (.*)/gm) ?? [], ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-")
    )
  const links = pages.flatMap(({ path, prose }) =>
    Array.from(prose.replace(/`[^`\n]*`/g, "").matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g), ([, file, anchor]) => {
      return { path, target: file ? join(dirname(path), file) : path, anchor }
    })
  )
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(repository, target)) ||
    (anchor && !anchorsOf(target.endsWith(".md") ? target : join(target, "README.md")).includes(anchor))
  expect(links.length).toBeGreaterThan(50)
  expect(links.filter(isBroken)).toEqual([])
})

it("has JavaScript and TypeScript that type-check against the built packages", () => {
  // Each is placed where a test of its package would be.
  const files = new Map(
    blocksIn("js", "ts").map(({ path, line, language, code }) => [
      join(repository, dirname(path), "test", `${path.replace(/\W/g, "-")}-line-${line}.${language}`),
      // A bundled plugin stands in for the reader's own.
      code
        .replace('plugin from "./index.js"', '{ plugin } from "../src/index.ts"')
        .replace('"../src/index.ts"', '"@hookline/source-claude"')
    ])
  )
  const paths = published.flatMap(({ folder, manifest: { name, exports = {} } }) =>
    Object.entries(exports).flatMap(([path, { types }]) =>
      types ? [[name + path.slice(1), [join(folder, types)]]] : []
    )
  )
  const { options } = ts.convertCompilerOptionsFromJson(
    {
      ...ts.readConfigFile(join(repository, "tsconfig.base.json"), ts.sys.readFile).config.compilerOptions,
      ...{ noEmit: true, allowJs: true, checkJs: true, moduleDetection: "force", paths: Object.fromEntries(paths) }
    },
    repository
  )
  const host = ts.createCompilerHost(options)
  host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path)
  const program = ts.createProgram([...files.keys()], options, host)
  const problems = [...files.keys()]
    .map((path) => program.getSourceFile(path))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
  expect(files.size).toBeGreaterThan(10)
  expect(ts.formatDiagnostics([...program.getOptionsDiagnostics(), ...problems], host)).toBe("")
}, 180_000)

it("has JSON that parses", () => {
  for (const { path, code } of blocksIn("json")) expect(() => JSON.parse(code), path).not.toThrow()
})

it.each(blocksIn("yaml"))("loads $path:$line as a policy or as settings", async ({ code }) => {
  const machine = useMachine()
  const isPolicy = /^(rules|use):/m.test(code)
  machine.write(`home/.hookline/${isPolicy ? "policy" : "config"}.yaml`, code)
  if (isPolicy) expect(await machine.json("policy", "check")).toMatchObject([{ hash: expect.any(String) }])
  else expect(Object.keys(await machine.json("config"))).toEqual(expect.arrayContaining(code.match(/^\w+/gm)))
})
