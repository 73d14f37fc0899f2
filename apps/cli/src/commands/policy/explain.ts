import { resolve } from "node:path"
import * as Args from "@effect/cli/Args"
import type { Decision, ExampleCall } from "@hookline/core"
import { OutsidePlugins } from "@hookline/plugin-host"
import { type AgentAnswer, type ExplainedCall, explainCall, openPolicy } from "@hookline/standard"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../../command.ts"
import { refuseIf } from "../../errors.ts"
import { agentsNamed, argument, flag, jsonFlag, sourcesFlag, textFlag } from "../../flags.ts"
import { print, printJson, say } from "../../output/print.ts"
import { paintOutcome, style } from "../../output/style.ts"
import { table } from "../../output/table.ts"
import { inert, oneLine, shortPath, toJson } from "../../output/text.ts"
import { fileFlag, noPolicy, sayFindings } from "./shared.ts"

const section = (title: string, lines: ReadonlyArray<string>): ReadonlyArray<string> =>
  lines.length > 0 ? [[style.bold(title), ...lines.map((line) => `  ${line}`)].join("\n")] : []

const verdictLines = ({ action, reason, input, context, audit }: Decision): ReadonlyArray<string> => [
  `${style.bold(paintOutcome(action))}  ${inert(reason ?? "The agent's own approval rules decide.")}`,
  ...(input ? [`Rewritten to: ${typeof input.command === "string" ? inert(input.command) : toJson(input)}`] : []),
  ...(context ? [`Context for the model: ${inert(context)}`] : []),
  ...(audit ? [`Recorded but not enforced: ${audit.action}. ${inert(audit.reason ?? "")}`] : [])
]

const toldOf = ({ applied, rewritten, asksLater }: AgentAnswer): string =>
  asksLater ? "ask at its next hook" : rewritten && applied === "pass" ? "rewrite" : applied

const replyText = ({ reply: { stdout, stderr, exitCode } }: AgentAnswer): string =>
  [exitCode ? `exit ${exitCode}` : "", stdout, stderr && `stderr: ${stderr}`].filter(Boolean).join(", ")

const render = ({ steps, rules, errors, agents, ...decision }: ExplainedCall): string =>
  [
    verdictLines(decision).join("\n"),
    ...section(
      "Rules",
      rules.map(({ id, effects, preset, layer, file, audit }) =>
        oneLine(
          `${id}: ${effects.join(", ")}${audit ? " (audit)" : ""}, from ${preset ? `preset ${preset} in ` : ""}${shortPath(file)} (${layer})`
        )
      )
    ),
    ...section(
      "Would run first, and may stop the call",
      rules.flatMap(({ id, run, audit }) =>
        run && !audit && decision.action !== "deny" ? oneLine(`${id}: ${run}`) : []
      )
    ),
    ...section("Errors", errors.map(oneLine)),
    ...section(
      "Read as",
      steps.flatMap(({ command, paths }) => [
        ...(command ? [oneLine(command)] : []),
        ...paths.map(({ kind, path }) => style.dim(`${command ? "  " : ""}${kind} ${oneLine(shortPath(path))}`))
      ])
    ),
    table(agents, [
      { title: "agent", cell: ({ agent }) => agent },
      { title: "told", cell: toldOf, paint: paintOutcome },
      { title: "rule", cell: ({ rule }) => (rule === (decision.rule ?? decision.audit?.rule) ? "" : (rule ?? "")) },
      { title: "reply", cell: replyText, paint: style.dim }
    ])
  ].join("\n\n")

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)

export const explain: CliCommand = defineCommand(
  {
    name: "explain",
    summary: "Show what the policy does about one command or path, and each agent's reply",
    details: "Nothing is run or recorded. The exit code is 0 whatever the decision.",
    examples: [
      "hookline policy explain 'sudo git reset --hard'",
      "hookline policy explain --path .env",
      "hookline policy explain --path db/migrations/001.sql --edit --json"
    ]
  },
  {
    words: Args.repeated(argument("command", "Shell text, in quotes")),
    path: textFlag("path", "PATH", "Ask about reading this file"),
    edit: flag("edit", "With --path, ask about changing it"),
    powershell: flag("powershell", "The command is PowerShell; agents' replies are left out"),
    sources: sourcesFlag("Only this agent"),
    file: fileFlag,
    json: jsonFlag
  },
  ({ words, path, edit, powershell, sources, file, json }) =>
    Effect.gen(function* () {
      yield* refuseIf(
        words.length > 0 === (path !== undefined) || (edit && path === undefined),
        "Give either a command in quotes, or --path. See `hookline policy explain --help`."
      )
      const cwd = process.cwd()
      const command = words.length > 1 ? words.map(quoted).join(" ") : (words[0] ?? "")
      const call: ExampleCall =
        path === undefined
          ? { kind: "shell", command, cwd }
          : { kind: edit ? "edit" : "read", path: path.startsWith("~") ? path : resolve(path), cwd }
      const policy = yield* openPolicy(file)
      const hasGuards = !powershell && (yield* OutsidePlugins).all.some(({ loaded }) => loaded?.guard)
      yield* policy.layers.length > 0 || hasGuards ? sayFindings(policy) : say(noPolicy)
      const example = { ...call, ...(powershell && { shell: "powershell" as const }), agent: sources[0] ?? "any" }
      const explained = yield* explainCall(policy, example, {
        agents: powershell ? [] : yield* agentsNamed(sources),
        file
      })
      yield* json ? printJson(explained) : print(render(explained).trimEnd())
    })
)
