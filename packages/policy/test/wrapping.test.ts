import * as fc from "effect/FastCheck"
import { expect, it } from "vitest"
import { under } from "./support.ts"

const decide = await under(`
on_opaque: pass
rules:
  - { id: no-publish, match: { command: npm publish }, action: deny }
`)

const single = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`
const double = (text: string) => `"${text.replace(/[\\"$`]/g, "\\$&")}"`
const hex = (text: string) => `$'${Array.from(text, (letter) => `\\x${letter.charCodeAt(0).toString(16)}`).join("")}'`

const quoting = fc.constantFrom(
  String,
  single,
  double,
  hex,
  (text: string) => `\\${text}`,
  (text: string) => `${text}\\\n''`
)

/** A word in two pieces, each quoted in its own way. */
const spelled = (word: string) =>
  fc
    .tuple(fc.integer({ min: 1, max: word.length - 1 }), quoting, quoting)
    .map(([at, first, second]) => first(word.slice(0, at)) + second(word.slice(at)))

const prefix = fc.constantFrom(
  "sudo",
  "sudo -u ci --",
  "env A=1",
  "command",
  "nohup",
  "timeout 5",
  "nice -n 1",
  "xargs -r"
)

const simple = (subcommand: string) =>
  fc
    .tuple(
      fc.constantFrom("", "CI=1 ", "2>log "),
      fc.array(prefix, { maxLength: 3 }),
      fc.constantFrom("npm", "/usr/bin/npm", "npm.exe").chain(spelled),
      fc.constantFrom("", "--tag next", "--silent", "--registry=local"),
      spelled(subcommand)
    )
    .map(([lead, prefixes, ...words]) => lead + [...prefixes, ...words, "publish"].join(" "))

const layer = fc.constantFrom<(text: string, depth: number) => string>(
  (text) => `true && ${text}`,
  (text) => `${text}\nls`,
  (text) => `ls | { ${text}\n}`,
  (text) => `( ${text}\n)`,
  (text) => `if true; then ${text}\nfi`,
  (text) => `for each in a; do ${text}\ndone`,
  (text) => `step() { ${text}\n}; step`,
  (text) => `echo "$( ${text}\n)"`,
  (text) => `bash -lc ${single(text)}`,
  (text) => `sudo sh -c ${double(text)}`,
  (text) => `eval ${single(text)}`,
  (text) => `bash <<< ${single(text)}`,
  (text) => `ssh host ${single(text)}`,
  (text) => `find . -exec sh -c ${single(text)} \\;`,
  (text, depth) => `sh <<'END${depth}'\n${text}\nEND${depth}`
)

const wrapped = (subcommand: string) =>
  fc
    .tuple(simple(subcommand), fc.array(layer, { maxLength: 4 }))
    .map(([command, layers]) => layers.reduce((text, wrap, depth) => wrap(text, depth), command))

const always = (texts: fc.Arbitrary<string>, check: (decision: Awaited<ReturnType<typeof decide>>) => void) =>
  fc.assert(
    fc.asyncProperty(texts, async (text) => void check(await decide(text))),
    { seed: 4, numRuns: 500 }
  )

it("finds a forbidden command under any quoting, chains and wrappers", () =>
  always(wrapped("publish"), (decision) => expect(decision.rule).toBe("no-publish")))

it("leaves its harmless neighbour alone under the same", () =>
  always(wrapped("view"), (decision) => expect([decision.action, decision.opaque]).toEqual(["pass", undefined])))

it("leaves the forbidden text alone where it is only data", () =>
  always(
    fc
      .tuple(fc.constantFrom("echo", "git commit -m"), fc.constantFrom(single, double), wrapped("publish"))
      .map(([command, quote, text]) => `${command} ${quote(text)}`),
    (decision) => expect([decision.action, decision.opaque]).toEqual(["pass", undefined])
  ))

type Shell = "bash" | "powershell" | "cmd"

const inPowerShell = (text: string) => `'${text.replaceAll("'", "''")}'`
const encoded = (text: string) => Buffer.from(text, "utf16le").toString("base64")

/** For text in each shell, the ways to wrap it, each with the shell that the result is in. */
const windowsLayers: Record<Shell, Array<(text: string, depth: number) => [Shell, string]>> = {
  powershell: [
    (text) => ["powershell", `& { ${text} }`],
    (text) => ["powershell", `1 | ForEach-Object { ${text} }`],
    (text) => ["powershell", `try { ls } finally { ${text} }`],
    (text) => ["powershell", `Write-Host "$(${text})"`],
    (text) => ["powershell", `iex ${inPowerShell(text)}`],
    (text) => ["powershell", `$p = @{ Command = ${inPowerShell(text)} }; Invoke-Expression @p`],
    (text) => ["bash", `pwsh -nop -c ${single(text)}`],
    (text) => ["cmd", `powershell -enc ${encoded(text)}`]
  ],
  cmd: [
    (text) => ["cmd", `echo a & ${text}`],
    (text) => ["cmd", `if exist a (${text}) else (dir)`],
    (text, depth) => ["cmd", `for %${"uvwxyz"[depth]} in (a) do ${text}`],
    (text) => ["cmd", `cmd /c ${text.replace(/[&|()^]/g, "^$&")}`],
    (text) => ["powershell", `cmd /c ${inPowerShell(text)}`],
    (text) => ["bash", `cmd //c ${single(text)}`]
  ],
  bash: [
    (text) => ["powershell", `bash -c ${inPowerShell(text)}`],
    (text) => ["powershell", `wsl -e sh -c ${inPowerShell(text)}`]
  ]
}

it.each([
  ["publish", "deny"],
  ["view", "pass"]
])("judges npm %s alike in PowerShell, cmd and bash within each other", (subcommand, action) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.nat(), { maxLength: 6 }), async (choices) => {
      const [shell, text] = choices.reduce<[Shell, string]>(
        ([inner, text], choice, depth) => windowsLayers[inner][choice % windowsLayers[inner].length](text, depth),
        ["powershell", `npm ${subcommand}`]
      )
      const command = shell === "cmd" ? `cmd //c ${single(text)}` : text
      const decision = await decide({ command, ...(shell === "powershell" && { shell }) })
      expect([decision.action, decision.opaque], command).toEqual([action, undefined])
    }),
    { seed: 4, numRuns: 300 }
  )
)

it("reads any text without failing", async () => {
  const judge = await under("use: [destructive-commands, secret-files]")
  const piece = fc.constantFrom(
    ..."$( ) ` ' \" \\ { } [ ] * , ; | & < > << \n ${ rm -rf cd sudo find xargs sh -c ~ .. a=".split(" "),
    " "
  )
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 30 }), fc.boolean(), async (pieces, powershell) => {
      const decision = await judge({ command: pieces.join(""), ...(powershell && { shell: "powershell" }) })
      expect(decision.reason ?? "").not.toContain("too complex")
    }),
    { seed: 4, numRuns: 2000 }
  )
})
