// The rules that a new project's policy suggests, by the tools that its files name. They are comments, and run nothing.
import { Host } from "@hookline/core"
import { fieldsOf } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"

type Lines = ReadonlyArray<string>

const afterEdit = (id: string, path: string, run: string): Lines => [
  `- id: ${id}`,
  `  match: { type: tool.finished, kind: edit, path: "${path}" }`,
  `  run: ${run}`
]

const atEnd = (id: string, path: string, run: string): Lines => [
  `- id: ${id}`,
  `  match: { type: turn.ended, path: "${path}" }`,
  `  run: ${run}`,
  "  timeout: 5m"
]

const branch: Lines = [
  "- id: branch",
  "  match: { type: session.started }",
  "  run: git status --short --branch",
  "  output: context"
]

const scripts = "*.{js,jsx,mjs,cjs,ts,tsx}"

/** Text to put after the starter's commented `rules:`. `lenders` are the agents that the project has hooks for. */
export const suggestionsFor = (project: string, lenders: ReadonlyArray<string>): Effect.Effect<string, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    const names = (yield* host.list(project)).map((path) => host.path.basename(path))
    const has = (...wanted: Lines) => wanted.some((name) => names.includes(name))
    const textOf = (name: string) => Effect.map(host.readText(host.path.join(project, name)), (text) => text ?? "")
    const manifest = fieldsOf(yield* host.readJson(host.path.join(project, "package.json")))
    const uses = (name: string) => name in { ...fieldsOf(manifest.dependencies), ...fieldsOf(manifest.devDependencies) }
    const [python, make] = [yield* textOf("pyproject.toml"), yield* textOf("Makefile")]
    const manager = has("pnpm-lock.yaml")
      ? "pnpm"
      : has("yarn.lock")
        ? "yarn"
        : has("bun.lock", "bun.lockb")
          ? "bun run"
          : "npm"
    const hasScript = /^(?!.*no test specified)./.test(String(fieldsOf(manifest.scripts).test ?? ""))
    const [hasRuff, uv] = [has("ruff.toml", ".ruff.toml") || /\bruff\b/.test(python), has("uv.lock") ? "uv run " : ""]
    const tests = [
      hasScript && atEnd("tests", scripts, `${manager} test`),
      (has("pytest.ini") || /\bpytest\b/.test(python)) && atEnd("tests-python", "*.py", `${uv}pytest -q`),
      has("go.mod") && atEnd("tests-go", "*.go", "go test ./..."),
      has("Cargo.toml") && atEnd("tests-rust", "*.rs", "cargo test")
    ]
    const rules = [
      uses("prettier") && afterEdit("format", "*.{js,jsx,mjs,cjs,ts,tsx,css,json,md}", "npx prettier --write {files}"),
      uses("@biomejs/biome") && afterEdit("biome", scripts, "npx biome check --write --no-errors-on-unmatched {files}"),
      uses("eslint") && afterEdit("lint", scripts, "npx eslint {files}"),
      hasRuff && afterEdit("format-python", "*.py", `${uv}ruff format {files}`),
      hasRuff && afterEdit("lint-python", "*.py", `${uv}ruff check {files}`),
      has("go.mod") && afterEdit("format-go", "*.go", "gofmt -w {files}"),
      has("Cargo.toml") && afterEdit("format-rust", "*.rs", "cargo fmt"),
      ...(tests.some(Boolean) ? tests : [/^test:/m.test(make) && atEnd("tests", "./**", "make test")]),
      has(".git") && branch
    ].flatMap((lines) => lines || [])
    const borrowing = lenders.map(
      (agent) => `\n# Runs this project's hooks for ${agent} in every other agent too:\n# hooks_from: ${agent}\n`
    )
    const heading =
      '#\n#   # Commands that fit this project. After switching one on, run "hookline trust" and "hookline init".\n'
    return [...(rules.length > 0 ? [heading] : []), ...rules.map((line) => `#   ${line}\n`), ...borrowing].join("")
  })
