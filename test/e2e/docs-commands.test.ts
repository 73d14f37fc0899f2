import { chmodSync, cpSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { cli, makeMachine, repository } from "../support/machine.js"
import { commandsOf, pages } from "../support/markdown.ts"
import { useMachine } from "../support/use-machine.ts"

/** The commands that are not run here, and why. Every other one must succeed as it is written. */
const notRun = [
  [/^npm (start|install --global|install --prefix)/, "test/install runs them as they are written"],
  [/^npm (test|run pack( .*)?)$/, "They are what starts this test, and those in test/install"],
  [/^npm install @hookline/, "Nothing is on a registry yet"],
  [/^hookline init --source \w+( +--project)?$/, "Each agent's installer has its own tests"],
  [/^hookline plugins (add \.|test)$/, "They are for a plugin's own folder: plugins.test.ts and test/install"],
  [/^(cp -r examples|cd \.\.\/one-source|npm install \.\.\/)/, "test/install runs each example from a copy"],
  [/^hookline (ui|relay)\b|^curl .*:7447/, "A server on a fixed port: relay.test.ts and test/install use a free one"],
  [/^hookline resume (?!.*--print)/, "They start an agent: test/real/resume.long.test.ts"],
  [/^hookline acp (serve|proxy|replay)/, "They need an editor: acp-serve.test.ts and acp-proxy.test.ts"],
  [/^hookline backfill .*--watch/, "It does not end: backfill.test.ts"],
  [/^hookline status .*--watch/, "It does not end"],
  [/^hookline backfill .*~\/backup\/Cursor/, "It needs a Cursor profile: source-cursor-sqlite's tests"],
  [/^hookline config set (forward|otlp)\./, "They name a server: teams.test.ts and test/real/otlp.test.ts"],
  [/^hookline .* --relay https:|^export HOOKLINE_RELAY_TOKEN=/, "They name a server: remote-readers.test.ts"],
  [/^hookline init .*--require-policy/, "It needs a relay: require-policy.test.ts"],
  [/^HOOKLINE_DATABASE_URL=/, "It needs PostgreSQL: test/real/postgres-cli.test.ts"],
  [/^(claude|copilot|opencode|kilo) /, "They need the agent: test/real"],
  [/^(cursor-agent|kiro-cli) |--kiro-agent/, "They need an agent that cannot run without an account"]
] as const

const runnableOn = (path) => commandsOf(path).filter((command) => !notRun.some(([pattern]) => pattern.test(command)))

it("excuses only commands that a page still has", () => {
  const commands = pages.flatMap(({ path }) => commandsOf(path))
  expect(notRun.filter(([pattern]) => !commands.some((command) => pattern.test(command)))).toEqual([])
})

const history = join(repository, "packages/source-claude/test/fixtures/history")
const sample = makeMachine()
afterAll(sample.dispose)
beforeAll(async () => {
  for (const agent of ["claude", "cursor"])
    await sample.ok("ingest", "--source", agent, join(repository, `examples/recordings/${agent}.jsonl`))
  await sample.ok("backfill", "--path", history)
})

/** A reader who uses Claude Code, has some work recorded, and has saved the files that the page names. */
const readerOf = ({ blocks }) => {
  const machine = useMachine()
  cpSync(sample.hooklineHome, machine.hooklineHome, { recursive: true })
  cpSync(history, join(machine.home, "backup"), { recursive: true })
  machine.write("home/.claude/settings.json", "{}\n")
  machine.pretendInstalled("claude")
  machine.write("bin/hookline", `#!/bin/sh\nexec node "${cli}" "$@"\n`)
  chmodSync(join(machine.root, "bin/hookline"), 0o755)
  machine.env.PATH = `${machine.root}/bin:${machine.env.PATH}`
  symlinkSync(join(repository, "examples"), join(machine.project, "examples"))
  for (const { code } of blocks) {
    const [, name] = /^\/\/ (\S+\.\w+)\n/.exec(code) ?? []
    if (name) machine.write(`project/${name}`, code)
  }
  return machine
}

it.each(pages.filter(({ path }) => runnableOn(path).length > 0))("runs the commands of $path", async (page) => {
  const machine = readerOf(page)
  for (const command of runnableOn(page.path)) {
    const { status, stdout, stderr } = await machine.run("bash", ["-o", "pipefail", "-c", command])
    expect(status, `${command}\n${stdout}${stderr}`).toBe(0)
  }
})
