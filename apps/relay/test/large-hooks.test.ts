import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { parentOf, processesWith, repository, until } from "../../../test/support/machine.js"
import { createToken, startRelay } from "../../../test/support/relay.js"
import { shellCall } from "../../../test/support/team.ts"
import { useMachine } from "../../../test/support/use-machine.ts"

const plugin = `import { defineHook } from "@hookline/core"
export default defineHook("no-curl", ({ tool }) => (tool?.command === "curl" ? { action: "deny", reason: "No." } : undefined))
`

it("decides a large hook in another process, as the relay itself would, and keeps no other token waiting for it", async () => {
  const machine = useMachine()
  machine.write(
    "project/team.yaml",
    "rules: [{ id: team, match: { command: npm publish }, action: deny, reason: No. }]"
  )
  machine.write("home/.hookline/no-curl.mjs", plugin)
  machine.write("home/.hookline/config.yaml", "plugins: [./no-curl.mjs]")
  const [loud, quiet] = [await createToken(machine, "loud", "admin"), await createToken(machine, "quiet", "ingest")]
  const args = ["--policy", "team.yaml", "--allow-host", "relay.example"]
  const relay = await startRelay(machine, { args })
  onTestFinished(() => relay.stop())
  const post = (token, body) => relay.request(token, "/hooks/claude", { method: "POST", body })
  const told = async (token, command, words) => {
    const call = shellCall(machine, command, { session_id: `${command} ${words}`, padding: "word ".repeat(words) })
    return (await (await post(token, JSON.stringify(call))).text()).includes('"deny"')
  }
  expect([await told(loud, "npm publish", 1e5), await told(loud, "curl", 1e5), await told(loud, "ls", 1e5)]).toEqual([
    true,
    true,
    false
  ])
  expect((await post(loud, `{"a":"${"word ".repeat(1e5)}`)).status).toBe(400)
  await relay.request(loud, "/v1/calls")

  const deciders = processesWith("--read decides").filter((pid) => parentOf(pid) === relay.pid)
  const signal = (name) => deciders.map((pid) => process.kill(pid, name))
  signal("SIGSTOP")
  onTestFinished(() => void signal("SIGCONT"))
  const order = []
  const large = told(loud, "npm publish", 2e5).then((isDenied) => order.push(["large", isDenied]))
  const isWaiting = async () =>
    (await (await relay.request(loud, "/metrics")).text()).includes("\nhookline_pending_writes 1\n")
  await until(isWaiting, "the large hook to wait")
  order.push(["small", await told(quiet, "npm publish", 1)])
  signal("SIGCONT")
  await large
  expect(order).toEqual([
    ["small", true],
    ["large", true]
  ])
  const rows = await (await relay.request(loud, "/v1/decisions?by=machine")).json()
  expect(rows).toMatchObject([
    { machine: "loud", denied: 3 },
    { machine: "quiet", denied: 1 }
  ])
}, 120_000)

it("does so in the relay's own program too", async () => {
  const machine = useMachine()
  machine.write("home/.hookline/policy.yaml", "rules: [{ id: no, match: { command: ls }, action: deny, reason: No. }]")
  const token = await createToken(machine, "loud", "ingest")
  const relay = await startRelay(machine, { command: [join(repository, "apps/relay/bin/hookline-relay.js")] })
  onTestFinished(() => relay.stop())
  const body = JSON.stringify(shellCall(machine, "ls", { padding: "word ".repeat(1e5) }))
  expect(await (await relay.request(token, "/hooks/claude", { method: "POST", body })).text()).toContain('"deny"')
  expect(processesWith("--read decides").map(parentOf)).toContain(relay.pid)
})
