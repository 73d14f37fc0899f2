import { chmodSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { claude } from "./agents/claude.ts"
import { serveModel } from "./models/server.ts"
import { summaryOf } from "./summary.ts"

it("paves the way that the real Claude Code found around a missing program", async () => {
  const machine = useMachine()
  // Debian gives this program another name, as it does `python`.
  machine.write("bin/batcat", '#!/bin/sh\necho "$1" >> greeted\n')
  chmodSync(join(machine.root, "bin/batcat"), 0o755)
  machine.env.PATH = `${join(machine.root, "bin")}:${machine.env.PATH}`
  const call = (command) => ({ calls: [claude.shell(command)] })
  const model = await serveModel(claude.api, {
    recovers: [call("bat world"), call("bat world"), call("batcat world"), { text: "Done." }],
    again: [call("bat world"), { text: "Done." }],
    unapproved: [call("bat stranger"), { text: "Done." }]
  })
  const run = (script, approve = true) =>
    claude.run(machine, { url: model.url, prompt: `[[script:${script}]]`, approve })
  await machine.ok("init", "--source", "claude")

  await run("recovers")
  const proposals = await machine.json("pave")
  expect(proposals).toMatchObject([
    {
      pattern: "bat: command not found",
      alias: { from: "bat", to: "batcat" },
      evidence: { failures: 2, recovery: { count: 2, failed: "bat world", worked: "batcat world" } },
      applied: false
    }
  ])

  await machine.ok("pave", proposals[0].id)
  await run("again")
  expect(machine.read("project/greeted")).toBe("world\nworld\n")
  expect(summaryOf(await machine.json("list"))).toEqual([
    "Bash bat world: failed",
    "Bash bat world: failed",
    "Bash batcat world: ok",
    "Bash batcat world: ok"
  ])
  expect(await machine.json("paths")).toMatchObject([
    { count: 2, fix: { status: "working", uses: 1, failuresSince: 0 } }
  ])

  // The alias has approved nothing: without the user's permission, the rewritten call does not run.
  await run("unapproved", false)
  expect(machine.read("project/greeted")).toBe("world\nworld\n")
  expect((await machine.json("list"))[0].tool).toMatchObject({ command: "batcat stranger", outcome: "denied" })
})
