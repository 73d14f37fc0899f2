import { expect, it } from "vitest"
import { under } from "./support.ts"

const decide = await under(`
rules:
  - { id: python, match: { command: python }, rewrite: { program: python3 } }
  - { id: pytest, match: { command: pytest }, rewrite: { program: uv run pytest } }
  - { id: grep, match: { command: grep -P }, rewrite: { words: { -P: -E } } }
  - { id: jest, match: { command: jest }, rewrite: { words: { --testPathPattern: --testPathPatterns, --watch: "" } } }
  - { id: timeout, match: { command: make }, rewrite: { input: { timeout: 600 } } }
  - { id: allowed, match: { command: python }, action: allow }
`)

it.each([
  ["python a.py", "python3 a.py"],
  ["cd x &&  python a.py | sudo python b.py # python", "cd x &&  python3 a.py | sudo python3 b.py # python"],
  [`echo python "$(python -V)"`, `echo python "$(python3 -V)"`],
  ["bash -c 'python a.py'", "bash -c 'python3 a.py'"],
  ["for f in a b; do 'python' $f; done", "for f in a b; do 'python3' $f; done"],
  ["echo é😀; pytest -x", "echo é😀; uv run pytest -x"],
  ["'pytest' -x", "uv run pytest -x"],
  ["sh -c 'pytest'", "sh -c 'uv run pytest'"],
  ["grep -rP a . | python -", "grep -rE a . | python3 -"],
  ["grep -P -e -P a", "grep -E -e -P a"],
  ["jest --watch --testPathPattern=a", "jest --testPathPatterns=a"],
  ["jest '--watch' a", "jest a"]
])("rewrites %s in place, without approving it", async (command, becomes) => {
  const decision = await decide({ command, input: { description: "Kept" } })
  expect(decision).toMatchObject({ action: "pass", input: { command: becomes, description: "Kept" } })
  expect((await decide(becomes)).input).toBeUndefined()
})

it.each([".venv/bin/python a.py", "echo python", "ssh host python", "grep -E a", "jest a"])(
  "leaves %s",
  async (command) => {
    const decision = await decide(command)
    expect([decision.action, decision.input]).toEqual(["pass", undefined])
  }
)

it.each([
  ["1, 2 | % { python $_ }; grep -P a", "1, 2 | % { python3 $_ }; grep -E a"],
  ['echo “python” "$(python -V)"', 'echo “python” "$(python3 -V)"']
])("rewrites %s in PowerShell", async (command, becomes) => {
  expect((await decide({ command, shell: "powershell" })).input).toEqual({ command: becomes })
})

it.each(["& ([scriptblock]::Create('python a'))", "iex 'function f { python a }'; f", "cmd /c 'python a'"])(
  "names the right form for %s, where the program is inside a string",
  async (command) => {
    expect(await decide({ command, shell: "powershell" })).toMatchObject({ action: "deny", rule: "python" })
  }
)

it("sets fields of the native input", async () => {
  expect((await decide("make")).input).toEqual({ command: "make", timeout: 600 })
})

it("names the right form where the text cannot be changed in place", async () => {
  const reason = "Use python3 instead of python. (hookline rule: python)"
  expect(await decide("p=python; $p a.py")).toMatchObject({ action: "deny", reason })
})

it("names the rule that changed something", async () => {
  expect(await decide("jest a; make")).toMatchObject({ rule: "timeout" })
})
