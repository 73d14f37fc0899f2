import { mkdtempSync, readFileSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { editRules } from "../src/index.ts"

const fileWith = (text) => {
  const path = join(mkdtempSync(join(tmpdir(), "edit-")), "policy.yaml")
  writeFileSync(path, text)
  return path
}
const edit = async (path, change) => {
  await Effect.runPromise(Effect.provide(editRules(path, change), NodeFileSystem.layer))
  return readFileSync(path, "utf8")
}

const rule = { id: "new", match: [{ command: ["python"] }], rewrite: { program: "python3" } }
const printed = "- id: new\n  match: { command: python }\n  rewrite: { program: python3 }\n"
const indented = printed.replace(/^(?=.)/gm, "  ")
const own = "- id: own   # mine\n  match: {command: [a,  b]}\n  action: deny\n  reason: |\n    Two\n    lines\n"
const ownIndented = own.replace(/^(?=.)/gm, "  ")

it.each([
  ["a list", `# top\nrules:\n  # first\n${ownIndented}`, indented, "\n  # last\nuse: [secret-files]\n"],
  ["a list that is not indented", `Rules:\n${own}`, printed, "# end\n"],
  ["an empty key", "rules: # none yet\n", indented, "mode: audit\n"]
])("adds to %s and removes from it, and changes nothing else", async (_, before, added, after) => {
  for (const eol of ["\n", "\r\n"]) {
    const path = fileWith((before + after).replaceAll("\n", eol))
    expect(await edit(path, { add: [rule] })).toBe((before + added + after).replaceAll("\n", eol))
    expect(await edit(path, { add: [rule] })).toBe((before + added + after).replaceAll("\n", eol))
    expect(await edit(path, { remove: ["new"] })).toBe((before + after).replaceAll("\n", eol))
  }
})

it("starts the rules of a file that has only comments", async () => {
  expect(await edit(fileWith("# rules:\n#   - id: a"), { add: [rule] })).toBe(
    `# rules:\n#   - id: a\n\nrules:\n${indented}`
  )
})

it("keeps the comments around a rule that it removes", async () => {
  const path = fileWith(`rules:\n  # above\n${indented}  # below\n${ownIndented}`)
  expect(await edit(path, { remove: ["new"] })).toBe(`rules:\n  # above\n  # below\n${ownIndented}`)
})

it.each([
  "# kept\nrules: []\n",
  '# kept\n{ "version": 1 }\n',
  "# kept\nrules: ~\n",
  "# kept\nrules: { id: a, match: { tool: x }, action: ask }\n"
])("edits %j too", async (text) => {
  expect(await edit(fileWith(text), { add: [rule] })).toMatch(/^# kept\n.*python3/s)
})

it.each([
  ["rules:\n  - id: a\n    acton: deny\n", rule, /line 3 has a problem.*Did you mean "action"/],
  ["version: 1\n", { ...rule, action: "allow" }, /A rewrite never approves/]
])("writes nothing to %j if it is or would be broken", async (text, added, message) => {
  const path = fileWith(text)
  await expect(edit(path, { add: [added] })).rejects.toThrow(message)
  expect(readFileSync(path, "utf8")).toBe(text)
})
