import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { expect, it } from "vitest"
import { readPolicy } from "../src/format/read.ts"

const read = (text: string) => Effect.runPromise(readPolicy(text)).then(Either.merge)
const rule = (...lines: Array<string>) =>
  `version: 1\nrules:\n  - id: a\n${lines.map((line) => `    ${line}\n`).join("")}`

it("reads a file as people save it", async () => {
  const text =
    '\uFEFFVersion: "1"\r\nUSE: Secret_Files\r\nonError: DENY\r\nRules:\r\n  ID: 007\r\n  Match: { Kind: Edit, path: 1.10 }\r\n  action: Ask\r\n  reason: true\r\n'
  expect(await read(text)).toEqual({
    version: 1,
    use: ["secret-files"],
    on_error: "deny",
    rules: [{ id: "007", match: [{ kind: ["edit"], path: ["1.10"] }], action: "ask", reason: "true" }]
  })
})

it("reads a file that was pasted from a page", async () => {
  const text = "```yaml\nrules:\n\u00a0\u00a0-\u00a0id:\u00a0a\n    keep_working: No\u00a0rest.\n```\n"
  expect(await read(text)).toEqual({ rules: [{ id: "a", keep_working: "No\u00a0rest." }] })
})

it.each(["", "# nothing yet\n", "rules:\n# - id: a\n"])("takes %j for a policy with no rules", async (text) => {
  expect(await read(text)).toEqual({})
})

it.each([
  [rule("mach: { command: a }", "action: deny"), 4, '"mach" is not a known key', 'Did you mean "match"?'],
  [rule("action: deny", "match:", "  commands: a"), 6, '"commands" is not a known key', 'Did you mean "command"?'],
  [rule("match: { command: a }", "action: block"), 5, '"action" is "block"', "pass, allow, ask, deny"],
  [rule("match: { command: a }", "action: dney"), 5, '"dney"', 'Did you mean "deny"?'],
  [rule("action: deny", "match:", "  command:"), 6, '"command" is empty', ""],
  [rule("action: deny", "match: { command: [] }"), 5, '"command" is empty', "Give it a value"],
  [rule("action: deny", "match: {}"), 5, "is empty", 'tool: "*"'],
  [rule("action: allow"), 3, 'has no "match"', 'tool: "*"'],
  [rule("match: { command: a }"), 3, "does nothing", '"action"'],
  [rule("action: deny", "match:", "  path: **/.env"), 6, "alias", "in quotes"],
  [rule("action: deny", "match:", '  path: "!a"'), 6, "negated", '"except"'],
  [rule("action: deny", "match:", "  path: $SECRETS/a"), 6, "unknown variable", "$HOME"],
  [rule("action: deny", "match:", "  command:", "    - a", "    - a && b"), 8, "chain", "on its own"],
  [rule("action: deny", "match:", "  command: ^rm\\s"), 6, "not a program", "regular expression"],
  [rule("action: deny", "match:", "  when: evnt.agent == 'a'"), 6, "Unknown variable: evnt", "CEL"],
  [rule("action: deny", "match:", "  when: event.text.matches('(?=a)')"), 6, "(?=", "RE2"],
  [rule("match: { command: a }", "rewrite: { program: b; c }"), 5, "shell syntax", "letters"],
  [rule("match: { tool: a }", "rewrite: { program: b }"), 5, "which command", '"command"'],
  [rule("match: { command: a }", "action: allow", "rewrite: { program: b }"), 6, "never approves", "Remove"],
  [rule("match: { command: a }", "reason: Note: no"), 5, "", "in quotes"],
  ["rules:\n  - action: deny\n", 2, 'has no "id"', 'Add "id:"'],
  ["rules:\n  - { id: a, keep_working: x }\n  - { id: a, keep_working: y }", 3, "twice", "Rename"],
  ["rules:\n\t- id: a\n", 2, "Tabs", "spaces"],
  ["mode: audit\nmode: enforce\n", 2, "unique", "Keep one"],
  ["mode: audit\nMode: enforce\n", 2, "twice", ""],
  ["version: 2\n", 1, "must be 1", ""],
  ["use:\n  - secret-files\n  - destructive\n", 3, '"destructive"', 'Did you mean "destructive-commands"?'],
  ["disable: [git-clen]\n", 1, 'No rule is called "git-clen"', 'Did you mean "git-clean"?'],
  ["- id: a\n", 1, "The file is a list", ""]
])("says where and why %j is wrong", async (text, line, cause, suggestion) => {
  expect(await read(text)).toMatchObject([
    {
      line,
      message: expect.stringContaining(cause),
      ...(suggestion && { suggestion: expect.stringContaining(suggestion) })
    }
  ])
})
