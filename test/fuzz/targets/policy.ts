// Commands here are only parsed, never run.
import { deepStrictEqual, notStrictEqual, ok } from "node:assert/strict"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { parse, stringify } from "yaml"
import { parseAliases, writeAdvice } from "../../../packages/insights/src/index.ts"
import { decodeCause, describeCause } from "../../../packages/insights/src/paths/cause.ts"
import { labelOf } from "../../../packages/insights/src/paths/label.ts"
import { editRules } from "../../../packages/policy/src/edit.ts"
import { exampleEvent, examplePlace } from "../../../packages/policy/src/examples.ts"
import { explainJudgement } from "../../../packages/policy/src/explain.ts"
import { readPolicy } from "../../../packages/policy/src/format/read.ts"
import { judge } from "../../../packages/policy/src/judge.ts"
import { commandPatternFault, matchesCommand } from "../../../packages/policy/src/match/command-pattern.ts"
import { matchesPath, pathPatternFault } from "../../../packages/policy/src/match/path-pattern.ts"
import { analyse } from "../../../packages/policy/src/shell/analyse.ts"
import { layersOf } from "../../../packages/policy/test/support.ts"
import type { Target } from "../harness.ts"
import { mutateBytes, mutateText, mutateValue } from "../mutate.ts"
import { filesIn, inPackages, sandbox, strangeEvents } from "../samples.ts"

const corpus = (name: string) => readFileSync(inPackages(`policy/test/corpus/${name}.yaml`), "utf8")
const groups = [...parse(corpus("harmful")), ...parse(corpus("harmless"))]
const commandsIn = (shell?: string): Array<string> =>
  groups.flatMap((group) => (group.shell === shell ? group.texts : []))
const [bash, powershell] = [commandsIn(), commandsIn("powershell")]
const cmd = powershell.flatMap((text) => /^cmd .*?'(.*)'$/.exec(text)?.[1] ?? [])

const rewriting = `version: 1
rules:
  # Ours.
  - id: rg
    match: { command: grep }
    rewrite: { program: rg }
  - { id: tests, match: { command: npm test }, action: allow }
`
const policies = [
  rewriting,
  corpus("policy"),
  ...filesIn(inPackages("policy/assets"), /\.yaml$/).map(({ text }) =>
    text.slice(0, text.indexOf("\n  - id", 900) >>> 0)
  )
]
const [guarding, rewriter] = [await layersOf(corpus("policy")), await layersOf(rewriting)]

const judged = async (layers, event) => {
  const judgement = await Effect.runPromise(judge(layers, event, examplePlace))
  deepStrictEqual(judgement.errors, [])
  explainJudgement(judgement)
  return judgement.decision
}

const judging = (name: string, samples: Array<string>, shell?: "powershell"): Target => ({
  name,
  runs: 100,
  weight: 3,
  make: (random) =>
    mutateText(random, random.some(2, () => random.pick(samples)).join(random.pick(["; ", " | ", "\n", " "]))),
  check: (command) => judged(guarding, exampleEvent({ command, shell }, examplePlace.cwd))
})

const errors = [
  "bash: line 1: pyton: command not found",
  "Exit code 2\nerror: unexpected argument '--colour' found\n\nUsage: rg [OPTIONS]",
  "git: 'stauts' is not a git command. See 'git --help'.",
  "Traceback (most recent call last):\n  File \"/a/b.py\", line 3\nModuleNotFoundError: No module named 'x'",
  "\x1b[31mfoo : The term 'foo' is not recognized as the name of a cmdlet\x1b[0m",
  "<tool_use_error>Error: No such tool available: Fetch</tool_use_error>"
]
const block = "# Notes\r\n<!-- hookline:start -->\r\n- `a` is not here.\r\n<!-- hookline:end -->\r\nMore\r\n"

export const policyTargets: Array<Target> = [
  {
    name: "a policy is read, or has a problem on a line",
    weight: 3,
    make: (random) =>
      random.oneIn(2)
        ? mutateText(random, random.pick(policies))
        : stringify(mutateValue(random, parse(random.pick(policies)))),
    check: async (text) => {
      const read = await Effect.runPromise(readPolicy(text))
      if (Either.isLeft(read)) ok(read.left.length > 0 && read.left.every(({ line, message }) => line >= 1 && message))
    }
  },
  {
    name: "a rule is spliced in, or the file is unchanged",
    runs: 15,
    make: (random) => [mutateText(random, rewriting), mutateText(random, "A reason")],
    check: async ([text, reason]) => {
      const path = join(sandbox.root, "policy.yaml")
      writeFileSync(path, text)
      const add = [{ id: "added", match: [{ command: ["a"] }], action: "deny", reason }]
      if (!(await sandbox.run(Effect.isSuccess(editRules(path, { remove: ["rg"], add })))))
        return ok(readFileSync(path).equals(Buffer.from(text)))
      const { rules } = Either.getOrThrow(await Effect.runPromise(readPolicy(readFileSync(path, "utf8"))))
      deepStrictEqual([rules.at(-1).id, rules.some(({ id }) => id === "rg")], ["added", false])
    }
  },
  {
    name: "command patterns",
    make: (random) => [
      mutateText(random, random.pick(["git push -f|--force", "rm -r* *", "npm run test:*"])),
      mutateText(random, random.pick(bash))
    ],
    check: ([pattern, text]) =>
      commandPatternFault(pattern) ??
      analyse(text, examplePlace).commands.map((command) => matchesCommand(pattern, command))
  },
  {
    name: "path patterns",
    make: (random) => [
      mutateText(random, random.pick(["**/.env*", "~/.ssh/**", "src/*.{ts,js}", "/etc/[a-z]?"])),
      mutateText(random, "/home/me/project/src/.env.ts")
    ],
    check: ([pattern, path]) =>
      pathPatternFault(pattern) ??
      matchesPath(pattern, path, { place: examplePlace, root: examplePlace.project, whole: true })
  },
  judging("judging bash", bash),
  judging("judging PowerShell", powershell, "powershell"),
  {
    name: "cmd's text is read without failing",
    runs: 100,
    make: (random) =>
      mutateText(random, random.some(2, () => random.pick(cmd)).join(random.pick([" & ", " | ", "\n"]))),
    check: (text) => {
      const command = `cmd /c '${text.replace(/['\u2018-\u201b]/g, "$&$&")}'`
      // Only longer text has a deadline, so in shorter text this reason means that something threw.
      if (command.length < 2000)
        notStrictEqual(analyse(command, examplePlace, true).opaque, "it is too complex to read")
      return judged(guarding, exampleEvent({ command, shell: "powershell" }, examplePlace.cwd))
    }
  },
  {
    name: "judging any valid events",
    runs: 10,
    make: strangeEvents,
    check: (events) => Promise.all(events.map((event) => judged(guarding, event)))
  },
  {
    name: "a rewritten command can still be read",
    make: (random) =>
      mutateText(random, random.pick(["grep -r a . | sudo grep 'b c'", 'bash -c "grep a $(grep b)" && npm test'])),
    check: async (command) => {
      const { input } = await judged(rewriter, exampleEvent(command, examplePlace.cwd))
      const [before, after] = [command, input?.command ?? command].map((text) => analyse(text, examplePlace))
      if (!before.opaque && !after.opaque) deepStrictEqual(after.commands.length, before.commands.length)
    }
  },
  {
    name: "classifying failures",
    weight: 2,
    make: (random) => ({
      name: "Bash",
      kind: random.pick(["shell", "shell", "edit"]),
      outcome: "failed",
      command: mutateText(random, random.pick(["pyton a.py | rg --colour", "git stauts", random.pick(bash)])),
      error: mutateText(random, random.pick(errors))
    }),
    check: (tool) => {
      const label = labelOf({ tool, via: ["hook"] })
      return label && [describeCause(decodeCause(label.pattern)), label.isAttempt({ ...tool, command: tool.error })]
    }
  },
  {
    name: "imported aliases",
    make: (random) =>
      JSON.stringify(
        mutateValue(random, {
          aliases: [
            { from: "grep", to: "rg" },
            { from: "read_file", to: "Read", tool: true }
          ]
        })
      ),
    check: (text) => Effect.runPromise(Effect.either(parseAliases(text)))
  },
  {
    name: "advice in AGENTS.md changes no byte before its block, and is written once",
    runs: 15,
    make: (random) => mutateBytes(random, block),
    check: async (bytes) => {
      const path = join(sandbox.root, "AGENTS.md")
      writeFileSync(path, bytes)
      const write = async () => {
        await sandbox.run(
          Effect.either(writeAdvice(join(sandbox.root, "state"), path, [{ id: "b", advice: "`b` is not here." }]))
        )
        return readFileSync(path, "latin1")
      }
      const once = await write()
      ok(once.startsWith(bytes.toString("latin1").split("<!-- hookline:start")[0]))
      ok(once === (await write()), "Writing again changed it")
    }
  }
]
