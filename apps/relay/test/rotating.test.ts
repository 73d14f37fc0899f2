import { copyFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { callEvents, ndjson } from "../../../test/support/events.js"
import { createToken } from "../../../test/support/relay.js"
import { useMachine } from "../../../test/support/use-machine.ts"
import { useRelay } from "./support.ts"

const { machine, tokens, relay, get, send } = useRelay()

const rotate = (token, name) =>
  relay.request(token, `/v1/tokens/${encodeURIComponent(name)}/rotate`, { method: "POST" })
const statusOf = async (token) => (await relay.request(token, "/v1/me")).status

it("lets only an admin replace a token, and counts once what its machine sends again", async () => {
  const [old, batch] = [
    await createToken(machine, "ana@laptop", "ingest"),
    ndjson(callEvents({ session: "s", calls: 2 }))
  ]
  await send(batch, {}, old)
  for (const token of [old, tokens.ingest, tokens.read]) expect((await rotate(token, "ana@laptop")).status).toBe(403)
  expect((await rotate(tokens.admin, "nobody")).status).toBe(404)
  expect(await statusOf(old)).toBe(200)

  const { token, ...rest } = await (await rotate(tokens.admin, "ana@laptop")).json()
  expect([rest, await statusOf(old)]).toEqual([{ name: "ana@laptop", role: "ingest" }, 401])
  expect(await (await send(batch, {}, token)).json()).toEqual({ accepted: 4, stored: 0 })
  expect((await get("/v1/stats?session=s")).calls).toBe(2)
})

it("does the same from another machine, with --relay", async () => {
  const [old, desk] = [await createToken(machine, "ci", "ingest"), useMachine()]
  const ask = (name, token) =>
    desk.hookline(["token", "rotate", name, "--relay", relay.url], { env: { HOOKLINE_RELAY_TOKEN: token } })
  const refusals = [await ask("ci", old), await ask("nobody", tokens.admin), await ask(old, tokens.admin)]
  expect(refusals.map(({ status, stderr }) => [status > 0, stderr])).toEqual(
    ["role admin", "No token has that name", "not the token itself"].map((why) => [true, expect.stringContaining(why)])
  )
  const { stdout } = await ask("ci", tokens.admin)
  expect([await statusOf(old), await statusOf(stdout.trim())]).toEqual([401, 200])
})

it("does not let `recover` bring the old one back, even once the name is free", async () => {
  const [old, copy] = [await createToken(machine, "build-7", "ingest"), join(machine.root, "copy.db")]
  copyFileSync(join(machine.root, "home/.hookline/hookline.db"), copy)
  const fresh = (await machine.ok("token", "rotate", "build-7")).trim()
  expect([await statusOf(old), await statusOf(fresh)]).toEqual([401, 200])
  await machine.ok("token", "revoke", "build-7")
  const { stdout, stderr } = await machine.hookline(["recover", copy])
  expect([stdout + stderr, await statusOf(old)]).toEqual([expect.stringContaining("build-7"), 401])
})

it("tells an admin who revokes and creates how the machine's events count once", async () => {
  const batch = ndjson(callEvents({ session: "renamed", calls: 1 }))
  const create = (name) => machine.hookline(["token", "create", name, "--role", "ingest"])
  await send(batch, {}, await createToken(machine, "before", "ingest"))
  expect((await machine.hookline(["token", "revoke", "before"])).stderr).toContain("use the same name")
  const renamed = await create("after")
  expect(renamed.stderr).toMatch(/no token, such as before\. .*counts twice/)
  const same = await create("before")
  expect(same.stderr).not.toContain("twice")
  expect(await (await send(batch, {}, same.stdout.trim())).json()).toEqual({ accepted: 2, stored: 0 })

  await machine.ok("prune", "--machine", "before", "--yes")
  await send(batch, {}, renamed.stdout.trim())
  expect(await get("/v1/calls?session=renamed")).toMatchObject([{ machine: "after" }])
})
