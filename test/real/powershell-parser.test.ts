// Compares hookline's reading of PowerShell with that of PowerShell's own parser. No text is ever run.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as fc from "effect/FastCheck"
import { expect, it } from "vitest"
import { parse } from "yaml"
import { examplePlace } from "../../packages/policy/src/examples.ts"
import { analyse } from "../../packages/policy/src/shell/analyse.ts"
import { argumentsOf, valuesOf } from "../../packages/policy/src/shell/arguments.ts"
import { useMachine } from "../support/use-machine.ts"
import { ourReading } from "./powershell/ours.ts"
import { powershell } from "./programs.js"

interface Reading {
  text: string
  errors: Array<string>
  commands: Array<Array<string>>
  binding: Record<string, string> | null
}

const readByPowerShell = async (texts: Array<string>, ...flags: Array<string>): Promise<Array<Reading>> => {
  const machine = useMachine()
  machine.write("texts.json", JSON.stringify(texts))
  const script = [join(import.meta.dirname, "powershell/read.ps1"), join(machine.root, "texts.json"), ...flags]
  const { stdout, stderr } = await machine.run(powershell, ["-NoProfile", "-File", ...script])
  expect(stderr).toBe("")
  return JSON.parse(stdout).map((reading, at) => ({ ...reading, text: texts[at] }))
}

const isValid = ({ errors }: Reading) => errors.length === 0

const corpus: Array<string> = ["harmful", "harmless"]
  .flatMap((name) =>
    parse(readFileSync(join(import.meta.dirname, `../../packages/policy/test/corpus/${name}.yaml`), "utf8"))
  )
  .flatMap(({ shell, texts }) => (shell ? texts : []))

const shipped = [
  "Microsoft.PowerShell.Archive/Microsoft.PowerShell.Archive.psm1",
  "PSReadLine/SamplePSReadLineProfile.ps1"
].map((path) => readFileSync(join(powershell, "../../powershell/Modules", path), "utf8").replace(/^\uFEFF/, ""))

const word = fc.constantFrom(
  ...String.raw`a -r –Force -Path:a -Force:$false --hard --a=b .\a ~\a C:\a a,b 1kb -1 a#b a>b *.ts @p $a $a.b $env:TEMP\a
    'a''b' ‘a;b’ “a|b” "a""b" "$a" a"b"'c' 'a'b (b) $(b) @(b) {b} @{k=b} "$(b)" 2>&1 >log *>>log <#b#>`.split(/\s+/),
  ...["a` b", '"a`"`$(b)`n"', "`\n", "a , b", "@'\n'$(b)\n'@", '@"\n"$(b)\n"@']
)

const command = fc
  .tuple(
    fc.constantFrom("git", "Remove-Item", "& 'a b'", ". ./a.ps1", "7z", "%", "g`it"),
    fc.array(word, { maxLength: 4 })
  )
  .map(([name, words]) => [name, ...words].join(" "))

/** Each `_` is a place for a command. */
const forms = `_; _
_ | _
_ && _ || _
_ |\\n _ # _
_\\n | _
$a = _
$a, $b = (_), (_)
& { param($a = (_)) _ }
if (_) { _ } elseif (_) { _ }\\nelse { _ }
foreach ($a in _) { _ }
for ($i = 0; $i -lt (_); $i++) { _ }
do { _ } while (_)
switch -regex (_) { a { _ } { _ } { _ } default { _ } }
try { _ } catch [IO.IOException], [Exception] { _ } finally { _ }
function f([string]$a = $(_)) { process { _ } }
class A { [void] F() { _ } }
@{ a = _; 'b' = (_) }
[IO.File]::Exists((_)) -and -not (_).Count
$a ? (_) : (_)
(_).Where{ _ }[0]
return _
a --% "b|c" $(d); e | _`
  .split("\n")
  .map((form) => form.replaceAll("\\n", "\n"))

const composed = fc
  .tuple(fc.constantFrom(...forms), fc.infiniteStream(command))
  .map(([form, commands]) => form.replaceAll("_", () => commands.next().value))

it("finds the commands, words and redirections that PowerShell finds", async () => {
  const texts = [...shipped, ...corpus, ...fc.sample(composed, { seed: 4, numRuns: 400 })]
  const valid = (await readByPowerShell(texts)).filter(isValid)
  // The corpus also has text for cmd.exe, and some words cannot stand together.
  expect(valid.length).toBeGreaterThan(texts.length * 0.85)
  expect(valid.slice(0, shipped.length).map(({ text }) => text)).toEqual(shipped)
  for (const { text, commands } of valid) {
    const ours = ourReading(text)
    expect.soft([ours.error, ...ours.commands.sort()], text.slice(0, 400)).toEqual([undefined, ...commands.sort()])
  }
})

it("never loses a command behind strange text without saying so", async () => {
  const piece = fc.constantFrom(
    ..."a -a -a: 1 > $a $( @( @{ ( ) { } [ ] ' \" “ ’ ` , | & . # <# #> = --% @ \n".split(" "),
    " "
  )
  const strange = fc.tuple(fc.constantFrom("", "a ", "$a = "), fc.array(piece, { maxLength: 6 }))
  const texts = fc
    .sample(strange, { seed: 4, numRuns: 1500 })
    .map(([start, rest]) => `${start}${rest.join("")}; marker`)
  const hasMarker = ({ commands }: Pick<Reading, "commands">) => commands.some(([name]) => name === "marker")
  const running = (await readByPowerShell(texts)).filter(isValid).filter(hasMarker)
  expect(running.length).toBeGreaterThan(300)
  const lost = running.map(({ text }) => text).filter((text) => !ourReading(text).error && !hasMarker(ourReading(text)))
  expect(lost).toEqual([])
})

/** Calls in which every parameter is spelled out. The test cuts each one short in every way. */
const calls = `Remove-Item a,b -Recurse -Force -Include c -Exclude d -Filter e -ErrorAction Stop -WhatIf
ri -Verbose -LiteralPath a
del -Confirm -Path a
gci a b -Recurse -Depth 1 -Directory -Force -Name
gc -Tail 1 a -Encoding utf8 -Raw
Set-Content -Value a b -NoNewline
Add-Content a b -PassThru
Out-File -Append -FilePath a -InputObject b
copy -Destination a b -Recurse
move a b -Force
ren a -NewName b
ni -ItemType File a -Name b -Value c
sls a b -SimpleMatch -Context 1
sls -Pattern a b
Join-Path a -ChildPath b
iex -Command a
saps -FilePath a -ArgumentList b,c -WorkingDirectory d -Wait`.split("\n")

const abbreviations = (call: string) =>
  Array.from(call.matchAll(/ -\w+/g)).flatMap(({ 0: name, index }) =>
    Array.from(
      { length: name.length - 2 },
      (_, cut) => call.slice(0, index + 3 + cut) + call.slice(index + name.length)
    )
  )

it("gives each word to the parameter that PowerShell gives it to, however short its name", async () => {
  const readings = await readByPowerShell([...new Set(calls.flatMap(abbreviations))], "-Bind")
  // PowerShell refuses a name that is too short to tell.
  const bound = readings.filter(({ binding }) => binding)
  expect(bound.map(({ text }) => text)).toEqual(expect.arrayContaining(calls))
  for (const { text, binding } of bound) {
    const args = argumentsOf(analyse(text, examplePlace, true).commands[0])
    const names = new Set([...args.options, ...args.words.map(({ option }) => option ?? "")])
    const ours = Array.from(names, (name) => [
      name.slice(1),
      valuesOf(args, name)
        .map(({ value }) => value)
        .join()
    ])
    expect.soft(Object.fromEntries(ours), text).toEqual(binding)
  }
})
