import { readdirSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { claudeCall, neutral } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"

it("counts 1,000 hooks from 8 writers once, with readers running and a drain killed midway", {
  timeout: 180_000
}, async () => {
  const machine = useMachine()
  const { PreToolUse } = await machine.install("claude")
  const waiting = () => readdirSync(join(machine.hooklineHome, "spool")).length
  // No call ids and few distinct payloads, so that only the receipts tell the calls apart.
  const write = (count) =>
    Promise.all(
      Array.from({ length: 8 }, async (_, writer) => {
        for (let nth = 0; nth < count; nth++)
          expect(await machine.fire(PreToolUse, claudeCall(`writer ${writer}`))).toEqual(neutral)
      })
    )

  // So that there is a backlog to kill in.
  const release = machine.holdDrains()
  await write(75)
  await release()
  // A drain removes its files in a few milliseconds, so it is made to end itself in the midst of that.
  const env = machine.preloading(`
    const fs = require("node:fs")
    let removed = 0
    fs.unlink = (path) => (++removed > 200 ? process.kill(process.pid, "SIGKILL") : fs.unlinkSync(path))`)
  expect([(await machine.hookline(["stats"], { env })).status, waiting()]).toEqual([null, 400])

  let writing = true
  const read = async () => {
    const counts = []
    while (writing) counts.push((await machine.json("stats")).calls)
    return counts
  }
  const [, ...seen] = await Promise.all([write(50).finally(() => (writing = false)), read(), read()])

  for (const counts of seen) expect(counts).toEqual(counts.toSorted((a, b) => a - b))
  const commands = (await machine.json("list")).map(({ tool }) => tool.command)
  expect(commands).toHaveLength(1000)
  for (let writer = 0; writer < 8; writer++)
    expect(commands.filter((command) => command === `writer ${writer}`)).toHaveLength(125)
  expect(await machine.json("stats")).toMatchObject({ calls: 1000, keptAside: 0 })
})
