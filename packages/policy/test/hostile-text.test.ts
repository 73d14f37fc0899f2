import * as fc from "effect/FastCheck"
import { describe, expect, it } from "vitest"
import { examplePlace } from "../src/examples.ts"
import { accessesOf } from "../src/shell/accesses.ts"
import { analyse } from "../src/shell/analyse.ts"
import { sqlKindsOf } from "../src/shell/sql.ts"

/** Reads text as far as any rule would. A crash or a time-out inside the analysis shows as "too complex". */
const read = (text: string, powershell = false) => {
  const start = performance.now()
  const { commands, opaque } = analyse(text, examplePlace, powershell)
  for (const command of commands) {
    accessesOf(command)
    sqlKindsOf(command)
  }
  expect(opaque ?? "").not.toContain("too complex")
  expect(performance.now() - start).toBeLessThan(2_000)
  return opaque
}

const given = (program: string) => (code: string) => `${program} <<'END'\n${code}\nEND`
const code = String.raw`( ) [ ] { } ' " """ \ # / // /* . , ; : = => + % $ a f" ${"` ${"} #{ s/ qx %w( <<A os.system
  open eval exec require fs.rmSync system unlink Path for in as def f( * import .join .format`

describe.each([
  ["Python", given("python3"), code],
  ["JavaScript", given("node"), code],
  ["Ruby", given("ruby"), code],
  ["Perl", given("perl"), code],
  ["SQL", given("psql"), String.raw`' " $$ $a$ -- /* */ ; ( ) \ e' do delete from where with alter drop`],
  ["MySQL", given("mysql"), "' \" ` # /*! */ ; \\ delete from"],
  ["zsh", String, "( ) { } (N) (a|b) >! >>| &| =( ; ' \" repeat for foreach end always do a *"],
  [
    "PowerShell",
    (text: string) => `pwsh -c - <<'END'\n${text}\nEND`,
    `( ) { } [ ] $( @( @{ ' " “ @' @" ${"`"} <# # $a $_ @a = += + , . :: ; | & > --% -f -r if foreach function
      param switch f rm gci % iex [a] cmd /c`
  ],
  ["cmd", given("cmd"), '( ) " ^ & && | > < % %a %A% ! @ : = == /s /f /c \\ if else for in do set call start rd cmd a'],
  ["a filter", (glob: string) => `rg a -g '${glob}'; ag a -G '${glob}'`, String.raw`{ } , [ ] ( ) | * ? . \ / env`]
])("%s", (_, wrap, list) => {
  const pieces = [...list.split(/\s+/), " ", "\n"]

  it("is read without failing, whatever it holds", () =>
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (some) => void read(wrap(some.join("")))),
      { seed: 4, numRuns: 300 }
    ))

  it("is read quickly where it repeats itself", () =>
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 }), (some) => {
        const unit = some.join("")
        read(wrap(unit.repeat(20_000 / unit.length)))
      }),
      { seed: 4, numRuns: 8 }
    ))
})

const deep = "a/".repeat(12_000)
const files = "f ".repeat(25_000)

it("gives up on a folder that is deeper than any", () => {
  expect(read(`cd ${deep}; cat ${files}`)).toContain("longer than")
})

it.each([
  ["a loop of cmd that never ends", given("cmd")(`for ${'"" '.repeat(60)}%a in (${'"'.repeat(99)}`)],
  ["a long target", `cp ${files} ${deep}`],
  ["a long folder for git", `git -C ${deep} add ${files}`],
  ["here-documents that never end", `echo "${"<<'a' ".repeat(20_000)}"`]
])("stays quick with %s", (_, text) => void read(text))
