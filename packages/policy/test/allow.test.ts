import { expect, it } from "vitest"
import type { Example } from "../src/index.ts"
import { under } from "./support.ts"

const decide = await under(`
on_opaque: pass
rules:
  - { id: tests, match: { command: [npm test, uv run pytest, git log, find, timeout] }, except: { command: npm test -u }, action: allow }
  - { id: lint, match: { command: npm run lint }, action: allow }
  - { id: sources, match: { command: cat, path: "src/**" }, action: allow }
  - { id: docs, match: { kind: edit, path: "*.md" }, except: { path: AGENTS.md }, action: allow }
  - { id: search, match: { server: docs }, action: allow }
`)

it.each<Example>([
  "npm test",
  "npm test -- --watch=false 2>&1 >/dev/null",
  "npm test && npm run lint",
  "npm test > report.md",
  "uv run pytest -x",
  "timeout 60 npm test",
  "cat src/a.ts src/b.ts",
  { command: "npm test -- 'a b' 2>&1; npm run lint", shell: "powershell" },
  { kind: "edit", path: "docs/a.md" },
  { server: "docs", tool: "search" }
])("approves %j", async (example) => {
  expect((await decide(example)).action).toBe("allow")
})

it.each<Example>([
  "",
  "npm test && make",
  "npm test; make",
  "npm test | sh",
  "npm test & make",
  "npm test $(make)",
  "npm test <(make)",
  "npm test $ARGS",
  "npm test > ~/.bashrc",
  "npm test > AGENTS.md",
  "{ npm test; } > out.sh",
  "npm test < ~/.netrc",
  "npm test -u",
  "npm test 'unclosed",
  "npm testing",
  "./npm test",
  "sudo npm test",
  "NODE_OPTIONS=--import=x npm test",
  "PATH=.; npm test",
  "npm() { npm test; }; npm test",
  "cd /elsewhere && npm test",
  "npm --prefix /elsewhere test",
  "git -c core.pager=x log",
  "bash -c 'npm test'",
  "timeout 60 make",
  "find . -exec make {} +",
  "cat src/a.ts /etc/passwd",
  "cat src/../../x",
  "rm a.md",
  "make > a.md",
  { command: "npm test; make", shell: "powershell" },
  { command: "npm test (make)", shell: "powershell" },
  { command: "npm test @words", shell: "powershell" },
  { command: "npm test --% %WORDS%", shell: "powershell" },
  { command: "using module .\\a.psm1; npm test", shell: "powershell" },
  { kind: "edit", path: "/elsewhere/a.md" },
  { kind: "edit", path: "AGENTS.md" },
  { kind: "edit", input: { paths: ["a.md", "a.ts"] } },
  { kind: "edit" },
  { kind: "read", path: "a.md" }
])("does not approve %j", async (example) => {
  expect((await decide(example)).action).toBe("pass")
})
