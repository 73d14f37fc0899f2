import * as FastCheck from "effect/FastCheck"
import { describe, expect, it } from "vitest"
import { decodeCause, describeCause } from "../src/paths/cause.ts"
import { labelOf } from "../src/paths/label.ts"

const label = (tool, decision?) =>
  labelOf({
    agent: "any",
    time: "",
    via: [],
    decision,
    tool: { name: "Bash", kind: "shell", outcome: "failed", ...tool }
  })
const patternOf = (tool, decision?) => describeCause(decodeCause(label(tool, decision).pattern))

const shellFailures = {
  "python: command not found": [
    ["python a.py", "bash: python: command not found"],
    ["python b.py", "Exit code 127\n/bin/bash: line 1: python: command not found"],
    ["cd app && python -m pytest | tail", "zsh: command not found: python"],
    ["python", "(eval):1: command not found: python"],
    ["ls && python x && git push", "a.py\nb.py\n/bin/sh: 1: python: not found\n"],
    ["python x", "bash: python: command not found\n<shellId: 1 completed with exit code 127>"],
    ["python x", "Output: bash: line 1: python: command not found\nExit Code: 127\nProcess Group PGID: 41"],
    ["python x", "Output:\n\x1b[31mbash: python: command not found\x1b[0m\r\n\n\nExit Code: 127"],
    ["python x", "Command failed with exit code 127: bash: python: command not found"],
    ["python x", "nul\0\nfish: Unknown command: python"],
    ["sudo python x", "sudo: python: command not found"],
    ["./run.py", "/usr/bin/env: ‘python’: No such file or directory"],
    ["timeout 5 python x", "timeout: failed to run command ‘python’: No such file or directory"],
    ["python x", "python : The term 'python' is not recognized as the name of a cmdlet, function"],
    ["python.exe x", "'python.exe' is not recognized as an internal or external command,"]
  ],
  "git push: failed to push some refs to <name>": [
    [
      "git push",
      "To github.com:a/b.git\n ! [rejected] main -> main\nerror: failed to push some refs to 'github.com:a/b.git'"
    ],
    [
      "git add . && git commit -m x && git -C app push origin fix",
      "error: failed to push some refs to 'https://x.test/c'\nhint: pull"
    ]
  ],
  "git: not a git repository": [
    [
      "cd /x && git status --short",
      "Exit code 128\nfatal: not a git repository (or any of the parent directories): .git"
    ]
  ],
  "git checkout: pathspec <name> did not match any file(s) known to git": [
    ["git checkout fix-12", "error: pathspec 'fix-12' did not match any file(s) known to git"],
    [
      "npm ci && git checkout a/b && npm test",
      "added 3 packages\nerror: pathspec 'a/b' did not match any file(s) known to git"
    ]
  ],
  "git push: The current branch <name> has no upstream branch": [
    ["git push", "fatal: The current branch feature/login has no upstream branch."],
    ["git push", "fatal: The current branch main has no upstream branch."]
  ],
  "cat: no such file or directory": [
    ["cat README", "cat: README: No such file or directory"],
    ["make && cat a/b.txt | wc", "cat: a/b.txt: No such file or directory"]
  ],
  "cd: no such file or directory": [
    ["cd web && npm test", "bash: line 1: cd: web: No such file or directory"],
    ["cd api && npm test", "(eval):cd:1: no such file or directory: api"],
    ["cd api && npm test", "sh: 1: cd: can't cd to api"]
  ],
  "source: no such file or directory": [
    ["source .venv/bin/activate && pytest", "bash: line 1: .venv/bin/activate: No such file or directory"]
  ],
  "npm test: tests failed": [
    ["npm test 2>&1 | tail -5", " FAIL  a.test.ts > adds\nAssertionError: 1 is not 2"],
    ["bash -lc 'npm test && git commit -m x'", "Tests: 12 failed, 3 passed"]
  ],
  "npm run lint: Missing script: <name>": [
    ["npm run lint", 'npm error Missing script: "lint"\nnpm error\nnpm error See npm run']
  ],
  "python: ModuleNotFoundError: No module named <name>": [
    [
      "python3 a.py",
      `Traceback (most recent call last):\n  File "a.py", line 1\n    import error\nModuleNotFoundError: No module named 'yaml'`
    ]
  ],
  "tsc: TS2304: Cannot find name <name>": [
    ["npx tsc", "src/a.ts(3,14): error TS2304: Cannot find name 'foo'."],
    [
      "pnpm check",
      "> shop@1.0.0 check\n> tsc\nc.ts:3:1 - error TS2304: Cannot find name 'baz'.\n ELIFECYCLE  Command failed."
    ],
    ["tsc -p .", "b.ts(30,1): error TS2304: Cannot find name 'bar'."]
  ],
  "curl: (<n>) Failed to connect to localhost port <n> after <n> ms: Connection refused": [
    ["curl localhost:3000", "curl: (7) Failed to connect to localhost port 3000 after 0 ms: Connection refused"],
    ["curl localhost:80", "curl: (7) Failed to connect to localhost port 80 after 12 ms: Connection refused"]
  ],
  "docker: Error response from daemon: No such container: <name>": [
    ["docker stop web", "Error response from daemon: No such container: web"],
    ["docker stop 3f9a1c07be55", "Error response from daemon: No such container: 3f9a1c07be55"]
  ],
  "grep: unknown flag -P": [
    ["grep -rP x .", "grep: invalid option -- P\nusage: grep [-abc]"],
    ["cat a | grep -P x | sort", "grep: invalid option -- 'P'"]
  ],
  "git log: unknown flag --one": [["git log --one", "fatal: unrecognized argument: --one"]],
  "git push: unknown flag --forse": [["git push --forse", "error: unknown option `forse'"]],
  "git: unknown subcommand stauts": [["git stauts", "git: 'stauts' is not a git command. See 'git --help'."]],
  "git status: unknown flag --cached": [
    ["git status --cached && git diff --cached", "error: unknown option `cached'\nusage: git status [<options>]"]
  ],
  "ship start: unknown flag --from": [
    ["ship start --from main", "error: unexpected argument '--from' found\n\nUsage: ship start <NAME>"],
    ["ship start a --from main", "Error: unknown flag: --from"]
  ],
  "ship: unknown flag --fast": [["ship cargo --fast", "error: unexpected argument '--fast' found\nUsage: ship <WHAT>"]],
  "ship crew: unknown subcommand ls": [["ship crew ls", "error: unrecognized subcommand 'ls'"]],
  "rg: no such file or directory": [
    ["rg x src gone", "src/a.ts:1: error: x failed\nrg: gone: No such file or directory (os error 2)\nFAIL.md:2: x"]
  ],
  "rg: regex parse error": [["rg 'a('", "rg: regex parse error:\n    (?:a()\n    ^\nerror: unclosed group"]],
  "sed: no such file or directory": [
    ["cat a.log && sed -n 1p b", "FAIL a.test.ts\nError: boom\nsed: can't read b: No such file or directory"]
  ],
  "make deploy: exit code 1": [["make deploy", "one\ntwo\nthree\nfour\nmake: *** [Makefile:3: deploy] Error 1"]]
}

describe.each(Object.entries(shellFailures))("%s", (pattern, failures) => {
  it.each(failures)("%j", (command, error) => expect(patternOf({ command, error, exitCode: 1 })).toBe(pattern))
})

it.each([
  [
    "Read",
    "read",
    "File does not exist. Note: your current working directory is /a.",
    "read: no such file or directory"
  ],
  ["view", "read", "Path does not exist", "read: no such file or directory"],
  ["read_file", "read", "File not found: /home/dev/cart.ts", "read: no such file or directory"],
  [
    "Edit",
    "edit",
    "<tool_use_error>String to replace not found in file.\nString: throw new Error: 2 failed</tool_use_error>",
    "edit: the text to replace was not found"
  ],
  [
    "patch",
    "edit",
    "bash: line 9: warning: here-document\nFailed to find expected lines in a.py:",
    "edit: the text to replace was not found"
  ],
  ["replace", "edit", "The text to replace was not found.", "edit: the text to replace was not found"],
  [
    "grep_it",
    "other",
    "<tool_use_error>Error: No such tool available: grep_it</tool_use_error>",
    "grep_it: no such tool"
  ],
  ["grep_it", "other", "Tool 'grep_it' does not exist.", "grep_it: no such tool"],
  [
    "grep_it",
    "other",
    "Model tried to call unavailable tool 'grep_it'. Available tools: bash",
    "grep_it: no such tool"
  ],
  ["mcp__demo__go", "mcp", '{\n "error": {\n  "message": "The quota is spent"\n }\n}', "demo/go: The quota is spent"],
  [
    "mcp__demo__go",
    "mcp",
    "### Result\nError: page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:3000/",
    "demo/go: net::ERR_CONNECTION_REFUSED"
  ],
  [
    "mcp__demo__click",
    "mcp",
    "### Error\nError: Ref e12 not found in the current page snapshot.",
    "demo/click: the element was not found"
  ],
  [
    "mcp__demo__click",
    "mcp",
    "### Error\nTimeoutError: locator.click: Timeout 5000ms exceeded.\nCall log:",
    "demo/click: timed out"
  ],
  [
    "mcp__demo__click",
    "mcp",
    "TimeoutError: locator.click: Timeout 5000ms exceeded.\n  - <div></div> intercepts pointer events",
    "demo/click: another element is in the way"
  ],
  [
    "Read",
    "read",
    "InputValidationError: Read failed due to the following issue:\nThe required parameter `path` is missing",
    "read: The required parameter <name> is missing"
  ],
  ["Ask", "other", 'InputValidationError: [\n {\n  "message": "Too many options"\n }\n]', "Ask: Too many options"],
  ["mcp__demo__fail", "mcp", "fail: boom", "demo/fail: fail: boom"],
  ["demo-fail", "mcp", "MCP server 'demo': fail: boom", "demo/fail: fail: boom"]
])("groups %s, a tool of kind %s, across agents", (name, kind, error, pattern) => {
  expect(patternOf({ name, kind, error, server: kind === "mcp" ? "demo" : undefined })).toBe(pattern)
})

it.each([
  ["grep y b", 1, undefined],
  ["grep x a", 1, "Exit code 1"],
  ["rg x src", undefined, "Output: (empty)\nExit Code: 1"],
  ["cargo build 2>&1 | grep warning", 1, ""],
  ["cat a.ts && grep -c x b", 1, "throw new Error('it failed')\nerror: none\n0"],
  ["rg x a && sed -n 1,9p a", 1, ""],
  ["bash -lc 'cd a && rg x'", 1, ""],
  ["find . -name '*.c' | xargs grep x", 123, ""],
  ["diff a b", 1, "1c1\n< error: one\n---\n> two"],
  ["cmp a b", 1, "a b differ: byte 1, line 1"],
  ["git diff --quiet", 1, ""],
  ["git -C a grep x", 1, ""],
  ["git config --get user.name", 1, ""],
  ["git merge-base --is-ancestor a b", 1, ""],
  ["test -f a", 1, ""],
  ["npm run build && test -f dist/a.js", 1, "✓ built in 2s"],
  ["./gen.sh; grep -q ok out.txt", 1, "3 rows are new"],
  ["./gen.sh && cat out.txt && grep -q ok out.txt", 1, "3 rows are new"],
  ["./gen.sh && git diff --exit-code", 1, "diff --git a/a b/a\n@@ -1 +1 @@\n-one\n+two"],
  ["[ -d a ] && echo yes", 1, ""],
  ["[[ -d a ]] && echo yes", 1, ""],
  ["which hugo", 1, "hugo not found"],
  ["which hugo", 1, "/usr/bin/which: no hugo in (/usr/bin:/bin)"],
  ["type hugo", 1, "bash: line 1: type: hugo: not found"],
  ["command -v hugo", 1, ""],
  ["git add . && git status && grep x a", 1, "nothing to commit, working tree clean"],
  ["ship log | head -1", 141, "one"],
  ["pip show torch", 1, "WARNING: Package(s) not found: torch"],
  ["rtk grep x src", 1, ""],
  ["pgrep -f vite", 1, ""],
  ["lsof -i :3000", 1, ""],
  ["ls dist 2>/dev/null", 2, ""],
  ["gh pr checks 7", 8, "build\tpending\t0\thttps://example.com/1"]
])("finds nothing to fix in %j with exit code %s", (command, exitCode, error) => {
  expect(label({ command, exitCode, error })).toBeUndefined()
})

it.each([
  ["grep x gone", 2, "grep: gone: No such file or directory", "grep: no such file or directory"],
  ["grep '[' a", 2, "grep: Invalid regular expression", "grep: Invalid regular expression"],
  ["cat gone | grep x", 1, "cat: gone: No such file or directory", "cat: no such file or directory"],
  ["cd gone && rg x", 1, "bash: cd: gone: No such file or directory", "cd: no such file or directory"],
  ["rg x", 127, "bash: rg: command not found", "rg: command not found"],
  ["rg x *.md", 1, "zsh:1: no matches found: *.md", "shell: no matches found for a glob"],
  ["rg x /", 124, "command timed out after 2000 milliseconds", "rg: timed out"],
  ["git grep x", 128, "fatal: bad config line 1", "git: bad config line <n>"],
  ["make && grep x a", 2, "", "make: exit code 2"],
  ["./build && grep x a && ./ship", 1, "", "ship: exit code 1"],
  ["go test ./... | grep FAIL", 1, "--- FAIL: TestSum (0.00s)", "go test: tests failed"]
])("still lists %j, which has a real error", (command, exitCode, error, pattern) => {
  expect(patternOf({ command, exitCode, error })).toBe(pattern)
})

it("groups denials by their rule, or else by what was denied", () => {
  const denied = { command: "cd a && npm publish", outcome: "denied", error: "python: command not found" }
  expect(patternOf(denied, { applied: "deny", rule: "no-publish" })).toBe("denied by rule no-publish")
  expect(patternOf(denied, { applied: "pass", rule: "audited" })).toBe("npm publish: denied")
})

it("still has a pattern for a call recorded without its content", () => {
  expect(patternOf({ exitCode: 2 })).toBe("shell: exit code 2")
})

it("gives any text a short pattern on one line, without control characters in the error", () => {
  const text = FastCheck.oneof(FastCheck.string({ unit: "binary" }), FastCheck.string({ size: "large" }))
  FastCheck.assert(
    FastCheck.property(text, text, (command, error) => {
      expect(decodeCause(label({ command, error }).pattern).error).toMatch(/^\P{Cc}{1,160}$/u)
    }),
    { seed: 1, numRuns: 300 }
  )
})
