import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import { parse } from "jsonc-parser"
import { expect, it } from "vitest"
import { installedCommands, installedContents, uninstalledContents } from "../src/install/contents.ts"
import { hookCommand, ownerMark } from "../src/install.ts"

const file = { path: "/settings.json", format: "jsonc", defaults: { version: 1 } }
const group = (name) => ({ hooks: [{ command: `${name} ${ownerMark}` }] })
const entriesFor = (...names) => names.map((name) => ({ at: ["hooks", name[0]], value: group(name) }))
const bytes = (text) => (text === undefined ? undefined : Buffer.from(text))
const install = (text, entries = entriesFor("a", "b")) =>
  Buffer.from(Either.getOrThrowWith(installedContents({ file, entries }, bytes(text)), (error) => error)).toString()
const uninstall = (text, original) =>
  Either.getOrThrow(uninstalledContents(file, bytes(text), bytes(original)))?.toString()

/** Settings as people write them: any space or comment between any two tokens, and perhaps a trailing comma. */
const settings = FastCheck.gen().map((gen) => {
  const gap = () => gen(FastCheck.constantFrom, "", " ", "\n", "\n  ", "\r\n\t", " // a, ] }\n", " /* , */ ", "\n\n")
  const some = (items) => gen(FastCheck.subarray, items)
  const within = (open, members, close) =>
    open +
    members.map((member) => gap() + member + gap()).join(",") +
    (members.length > 0 && gen(FastCheck.boolean) ? "," : "") +
    gap() +
    close
  const property = (key, value) => `"${key}"${gap()}:${gap()}${value}`
  const list = () => within("[", some(['{"command":"x // y"}', "{}"]), "]")
  const hooks = within(
    "{",
    some(["a", "b", "c"]).map((key) => property(key, list())),
    "}"
  )
  return (
    gap() + within("{", some([property("version", 1), property("hooks", hooks), property("other", "[]")]), "}") + gap()
  )
})

it("installs into any layout, once, and gives the same bytes back", () => {
  const property = FastCheck.property(settings, (text) => {
    const installed = install(text)
    const [errors, before] = [[], parse(text)]
    const hooks = {
      ...before.hooks,
      a: [...(before.hooks?.a ?? []), group("a")],
      b: [...(before.hooks?.b ?? []), group("b")]
    }
    expect(parse(installed, errors, { allowTrailingComma: true })).toEqual({ version: 1, ...before, hooks })
    expect(errors).toEqual([])
    expect(install(installed)).toBe(installed)
    expect(uninstall(installed, text)).toBe(text)
  })
  FastCheck.assert(property, { seed: 11, numRuns: 1500, endOnFailure: true })
})

it.each([undefined, "", "\n", "// nothing yet", "{}", "{ }\n"])("gives %j back", (text) => {
  expect(parse(install(text)).hooks.a).toEqual([group("a")])
  expect(uninstall(install(text), text)).toBe(text)
})

it("follows the file's indentation and line ends", () => {
  const value = { other: 1, version: 1, hooks: { a: [group("a")], b: [group("b")] } }
  const asWritten = (json) => JSON.stringify(json, null, "\t").replaceAll("\n", "\r\n")
  expect(install(asWritten({ other: 1 }))).toBe(asWritten(value))
})

it("keeps hooks that were added in between, even to our group or to a file that we made", () => {
  const edited = JSON.parse(install(undefined))
  edited.hooks.a[0].hooks.push({ command: "mine" })
  edited.hooks.b.push({ command: "later" })
  expect(JSON.parse(uninstall(JSON.stringify(edited, null, 2), undefined))).toEqual({
    version: 1,
    hooks: { a: [{ hooks: [{ command: "mine" }] }], b: [{ command: "later" }] }
  })
})

it("replaces an outdated entry where it stands, and removes one that is no longer wanted", () => {
  const old = JSON.stringify({ hooks: { a: [group("a-old"), { command: "theirs" }], z: [group("z")] } })
  expect(JSON.parse(install(old, entriesFor("a-new"))).hooks).toEqual({ a: [group("a-new"), { command: "theirs" }] })
})

it.each([
  ['{\n  "a": 1\n  "b": 2\n}', "comma expected on line 3"],
  ["[]", "does not hold a JSON object"],
  ['{"hooks": []}', '"hooks" should be an object, not array'],
  ['{"hooks": {"a": {}}}', '"hooks.a" should be an array, not object']
])("refuses %j, and says why", (text, why) => {
  expect(() => install(text)).toThrow(why)
})

it("names Node and the bundle by absolute path on Windows", () => {
  const program = { node: "C:\\Program Files\\nodejs\\node.exe", script: "C:\\Users\\O'Neil\\.hookline\\hookline.cjs" }
  const { text, powershell } = hookCommand(program, { agent: "a", neutral: "{}", event: "E", scope: "user" })
  expect(text).toBe(
    `C:"/Program Files/nodejs/node.exe" "C:/Users/O'Neil/.hookline/hookline.cjs" hook a --event E ${ownerMark}`
  )
  expect(powershell).toContain(
    `& 'C:\\Program Files\\nodejs\\node.exe' 'C:\\Users\\O''Neil\\.hookline\\hookline.cjs' hook a`
  )
})

it.each([
  ["a list of words", ({ argv }) => ({ run: argv })],
  ["a program and its arguments", ({ argv: [program, ...args] }) => ({ program, args })],
  ["a bare list", ({ argv }) => argv],
  ["a bare command", ({ text }) => text]
])("knows its own entries as %s", (_, entryOf) => {
  const programs = [{ launcher: "/home/a b/launcher.sh" }, { node: "C:\\node\\node.exe", script: "C:\\h\\hook.cjs" }]
  for (const program of programs) {
    const commands = ["before", "after"].map((event) =>
      hookCommand(program, { agent: "acme", neutral: "{}", event, scope: "user" })
    )
    const entries = commands.map((command) => ({ at: ["hooks"], value: entryOf(command) }))
    const original = `{ "version": 1, "hooks": ["Bash(x ${ownerMark})"] }`
    const installed = install(original, entries)
    expect(parse(installed).hooks.slice(1)).toEqual(entries.map(({ value }) => value))
    expect(install(installed, entries)).toBe(installed)
    expect(Either.getOrThrow(installedCommands(file, bytes(installed)))).toEqual(commands.map(({ text }) => text))
    expect(uninstall(installed, original)).toBe(original)
    const owned = bytes(JSON.stringify(commands.map(({ argv }) => ({ argv }))))
    expect(Either.getOrThrow(installedCommands({ ...file, format: "owned" }, owned))).toEqual(
      commands.map(({ text }) => text)
    )
  }
})
