// Generates docs/agents.md and docs/tested.md from what the plugins declare. `npx vitest run -u agents-doc` rewrites them.
import { eventTypes } from "@hookline/core"
import { loadPlugin } from "@hookline/core/adapter"
import { plannedCommands } from "@hookline/core/install"
import { bundledPlugins } from "@hookline/standard"
import { makeSandbox } from "@hookline/testkit"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { pinned } from "../../../test/real/programs.js"

const sandbox = makeSandbox()
const site = { scope: "user", project: sandbox.project, home: "/h", program: { launcher: "/h/launcher.sh" } }
const plugins = await sandbox.run(Effect.forEach(bundledPlugins(sandbox.home), loadPlugin))

/** Each agent with the hooks that `init` installs, which may be fewer than it can read. */
const agents = await Promise.all(
  plugins
    .filter(({ agent }) => agent)
    .map(async (plugin) => {
      const commands = (await sandbox.run(plannedCommands(plugin, site))).join("\n")
      const hooks = Object.entries(plugin.translator.hooks).filter(([event]) => commands.includes(` ${event} user `))
      return { ...plugin, ...plugin.agent, hooks: hooks.map(([, hook]) => hook) }
    })
)

const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")
const yes = (condition) => (condition ? "yes" : "")
const matrix = (corner, rows) =>
  table(
    [corner, ...agents.map(({ id }) => id)],
    rows.map(([name, test]) => [name, ...agents.map(({ hooks }) => yes(hooks.some(test)))])
  )
const can = (ability, type?) => (hook) => hook.enforces.includes(ability) && (!type || hook.records.includes(type))

const overview = agents.map(({ id, name, source, terminal, testedVersion }) => [
  `[${name}](../packages/source-${id})`,
  `\`${id}\``,
  testedVersion ?? "no",
  yes(plugins.some((plugin) => plugin.source?.history?.agent === id)),
  yes(source.formats.length > 0),
  yes(terminal?.resume),
  yes(terminal?.start)
])

const generated = "<!-- Generated from the plugins' declared capabilities by apps/cli/test/agents-doc.test.ts. -->"

const page = `# Agents

${generated}

Agents differ in what they report, and in what a policy can make them do. Look yours up here, and use its id in commands
such as \`hookline init --source codex\`. Each name links to that agent's files, versions and hooks. "Run for real" gives
the version that the tests run. The other agents are supported from their documentation and from published captures.

${table(["Agent", "Id", "[Run for real](tested.md)", "History", "Headless output", "[Resumes](sharing.md#resuming)", "[Takes over](sharing.md#handing-over)"], overview)}

## What hooks record

${matrix(
  "Event",
  eventTypes
    .filter((type) => !["decision.made", "command.ran", "other"].includes(type))
    .map((type) => [`\`${type}\``, (hook) => hook.records.includes(type)])
)}

## What a policy can enforce

${matrix("Decision", [
  ["Deny a call", can("deny", "tool.requested")],
  ["Ask about a call", can("ask", "tool.requested")],
  ["Approve a call", can("allow", "tool.requested")],
  ["Rewrite a call", can("rewrite")],
  ["Deny a prompt", can("deny", "prompt.submitted")],
  ["Add context to a call", can("context", "tool.requested")],
  ["Add context to a result", can("context", "tool.finished")],
  ["Add context to a prompt", can("context", "prompt.submitted")],
  ["Add context at the start", can("context", "session.started")],
  ["Keep working", can("keep-working")]
])}

If an agent cannot ask or rewrite, hookline denies the call and tells the model why. Any other decision that the agent
cannot carry out is only recorded.

## Commands

[A rule's command](commands.md) runs on any event that the agent's hooks record. Its result reaches the model only where
the table above allows that: a linter needs context on a result, and tests need the agent to keep working.

${agents.map(({ name, commandGaps }) => `- **${name}:** ${commandGaps.join(" ")}`).join("\n")}

## Known gaps

${agents.map(({ name, gaps }) => `### ${name}\n\n${gaps.map((gap) => `- ${gap}`).join("\n")}`).join("\n\n")}
`

const testedAgents = agents.map(({ name, testedVersion }) =>
  testedVersion
    ? [name, `Version ${testedVersion}`, ""]
    : [name, "", "The agent, which needs an account or its vendor's installer"]
)

const testedPage = `# What is tested

${generated}

Use this table to judge how far to rely on a part of hookline. \`npm run test:real\` and \`test:real:long\` run real agents headless and offline,
against a scripted model. An agent's own screen is run only for \`resume\` and \`status\`, and no editor is. Agents and systems that are not run are tested with
payloads, files and paths written from documentation and published captures.

${table(
  ["Part", "The tests run", "The tests do not run"],
  [
    ...testedAgents,
    [
      "Systems",
      "Linux, with Node 20 (and its storage and plugin tests on 24), dash, bash and busybox",
      "macOS, Windows and WSL, for which the next rows say what stands in"
    ],
    [
      "Windows",
      "Windows' Node 20 under Wine 8, from `init` to `uninstall --purge`, with made-up payloads. The installed commands in Wine's `cmd`, in MSYS2's bash and in PowerShell 7 for Linux",
      "Windows itself, any agent there, Windows PowerShell 5.1, a second user, a rule's command that starts a program, delivery to a relay or collector, PostgreSQL"
    ],
    [
      "macOS",
      "The launcher's cases for macOS, and with the long tests its end-to-end ones, on Linux under bash in POSIX mode, without `timeout` or GNU flags. Long socket paths, `/private` links, a disk that ignores case, the Dock's `PATH`",
      "macOS itself, its programs, and its bash 3.2 unless you [name one](contributing.md#other-systems)"
    ],
    [
      "Paths and shell text of other systems",
      "Windows' paths under Wine, with folders for shares. Those of WSL and macOS on Linux. The policy's reading of PowerShell against PowerShell 7's parser",
      "The reading of `cmd` against `cmd` itself"
    ],
    [
      "Managed settings",
      "Claude Code, Copilot CLI, Codex, Gemini CLI, Qwen Code",
      "Server-managed settings, MDM profiles"
    ],
    [
      "ACP",
      "Claude Code through acpx, OpenCode 1, Copilot, Qwen Code, Grok Build, Kimi Code",
      "Zed, JetBrains, protocol 2, the proxy with Codex, Gemini CLI or Factory Droid"
    ],
    [
      "Chat",
      "Claude Code, OpenCode 1 and 2, Kilo, pi, Copilot, Gemini CLI, Codex through `codex-acp` 2.13.0, OpenCode's SDK",
      "OpenCode's own interface, Cline, Antigravity"
    ],
    [
      "`resume`",
      "The screens of Claude Code, Copilot, Codex, Gemini CLI, OpenCode 1, Kilo, Cline and pi, and a hand-over from Claude Code to Codex",
      "The other agents, the printed command in PowerShell, zsh or fish"
    ],
    [
      "`status` and notices",
      "The screens of Claude Code, Copilot, Codex, Gemini CLI and OpenCode 1, and ntfy",
      "Slack, the desktops of macOS and Windows"
    ],
    ["The status line", "Claude Code, Copilot", "Cursor, a subscription's limits"],
    ["Finding agents", "Made-up installations", "Real editors and their installers"],
    ["Exported Markdown", "micromark's GFM parser", "GitHub, GitLab"],
    ["Storage", "SQLite on a local disk and on FUSE, PostgreSQL 15", "Network file systems, over a million calls"],
    [
      "Relay",
      "Two relays on one database, with crashes. Each agent that is run, as a guarded sender. The last release as sender and as relay",
      "The systemd and nginx examples, a column store"
    ],
    ["OpenTelemetry", "The Collector's receiver, in otel-tui", "Certificates, hosted backends"],
    ["MCP", "The official client, and Claude Code with the user's entry", "The other agents' entries"],
    ["Dashboard", "Chromium", "Other browsers"],
    [
      "Releases",
      "Installing from tarballs, a checkout and git",
      "Publishing, and the GitHub workflows, so neither `npm start` nor `npm test` on macOS or Windows"
    ]
  ]
)}
`

it("has the table of what is tested in step with the plugins", () =>
  expect(testedPage).toMatchFileSnapshot("../../../docs/tested.md"))

it("has the table of agents in step with the plugins", () =>
  expect(page).toMatchFileSnapshot("../../../docs/agents.md"))

it("claims a real test only for the versions that are run", () => {
  const claimed = agents.flatMap(
    ({ id, testedVersion }) => testedVersion?.split(" and ").map((one) => `${id} ${one}`) ?? []
  )
  expect(claimed.sort()).toEqual(
    Object.entries(pinned)
      .map(([program, spec]) => `${program.replace(/\d+$/, "")} ${spec.split("@").at(-1)}`)
      .sort()
  )
})
