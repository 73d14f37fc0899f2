import { chmodSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { callEvents, ndjson } from "../support/events.js"
import { until } from "../support/machine.js"
import { useMachine } from "../support/use-machine.ts"

it("leaves the terminal and Ctrl-C to the agent, and passes on its exit code", async () => {
  const machine = useMachine()
  machine.write("bin/codex", '#!/bin/sh\n: > started\nread line\necho "$(pwd) $* $line"\nexit 7\n')
  chmodSync(join(machine.root, "bin/codex"), 0o755)
  machine.write("project/events", ndjson(callEvents({ session: "s1", calls: 1, agent: "codex", cwd: machine.project })))
  await machine.ok("ingest", "events")

  const env = { PATH: `${machine.root}/bin` }
  const running = machine.hookline(["resume", "s"], { cwd: machine.home, env, input: null })
  await until(() => machine.has("project/started"), "the agent to start")
  running.child.kill("SIGINT")
  running.child.stdin.end("typed\n")

  expect(await running).toMatchObject({ status: 7, stdout: `${machine.project} resume s1 typed\n` })
  expect(await machine.ok("resume", "s", "--print")).toBe(`cd ${machine.project} && codex resume s1\n`)
})
