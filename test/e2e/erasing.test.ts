import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { openDatabase } from "../../packages/sqlite/src/index.ts"
import { openChat, withFakeCursor } from "../support/chat.ts"
import { callEvents, ndjson } from "../support/events.js"
import { restoreHome } from "../support/fixture-homes.ts"
import { createToken, startRelay } from "../support/relay.js"
import { filesWith } from "../support/traces.ts"
import { useMachine } from "../support/use-machine.ts"

const day = 86_400_000
/** No redaction would know it. The index may store a word without the start that it shares with the one before. */
const [secret, tail] = ["zyxquokkawombat", "xquokkawombat"]

const ingest = (machine, events) => machine.hookline(["ingest"], { input: ndjson(events) })

/** Two sessions whose rows share pages, and whose text is in the index, in titles and in failures. */
const recordMixed = async (machine, start = Date.now() - 3_600_000) => {
  const said = { calls: 100, failEvery: 3 }
  const doomed = callEvents({
    ...said,
    session: "doomed",
    command: `run ${secret}`,
    output: secret,
    title: secret,
    start
  })
  const kept = callEvents({ ...said, session: "kept", command: "run keepsake" })
  await ingest(
    machine,
    doomed.flatMap((event, index) => [event, kept[index]])
  )
  await machine.ok("paths")
  expect(await machine.json("search", secret, "--source", "claude")).toHaveLength(100)
}

const chatAbout = async (machine, text) => {
  const chat = await openChat(machine, await createToken(machine, "me", "admin"), { env: withFakeCursor(machine) })
  const { id } = await chat.create("cursor")
  await chat.turn(id, text)
  return { chat, id, session: (await chat.session(id)).hookline.agentSession }
}

it("erases pruned text from every file of the home, beside a running relay, and keeps the rest", async () => {
  const machine = useMachine()
  const { chat, id, session } = await chatAbout(machine, `Use ${secret}`)
  await recordMixed(machine)
  for (const [name, text] of Object.entries({ doomed: secret, kept: "keepsake" }))
    await machine.hookline(["ingest", "--source", "claude"], { input: `{"session_id":"${name}","prompt":"${text}\n` })
  const folders = () => new Set(filesWith(machine.hooklineHome, tail).map((name) => name.split(/[/.]/)[0]))
  expect(folders()).toEqual(new Set(["hookline", "chats", "aside"]))

  expect(await machine.json("prune", "--session", "doomed")).toEqual({ sessions: 1, events: 200, spared: 0, aside: 1 })
  expect(await machine.json("prune", "--session", session)).toMatchObject({ sessions: 1, chats: 1 })
  expect(filesWith(machine.hooklineHome, tail)).toEqual([])
  expect((await chat.client.session.list()).data).toEqual([])
  expect((await chat.client.session.messages({ sessionID: id })).error).toMatchObject({ name: "NotFoundError" })
  await chat.relay.stop()
  expect(filesWith(machine.hooklineHome, tail)).toEqual([])
  expect(await machine.json("search", "keepsake")).toHaveLength(100)
  expect(readdirSync(join(machine.hooklineHome, "aside"))).toHaveLength(1)
})

it("takes the old messages and the title from a chat that goes on", async () => {
  const machine = useMachine()
  const { chat, id } = await chatAbout(machine, `Use ${secret}`)
  const cut = new Date().toISOString()
  await chat.turn(id, "Later")
  expect(await machine.json("prune", "--until", cut)).toMatchObject({ chats: 1 })
  await chat.turn(id, "Last")
  expect((await chat.history(id)).filter((line) => line.startsWith("user"))).toEqual(["user: Later", "user: Last"])
  await chat.relay.stop()
  expect(filesWith(machine.hooklineHome, tail)).toEqual([])
})

it("fails while a reader keeps the old text in the log, and finishes when run again", async () => {
  const machine = useMachine()
  await recordMixed(machine)
  const reader = await openDatabase(join(machine.hooklineHome, "hookline.db"))
  reader.exec("BEGIN; SELECT count(*) FROM events")
  const blocked = await machine.hookline(["prune", "--session", "doomed"])
  expect(blocked).toMatchObject({ status: 1, stderr: expect.stringContaining("another program is reading") })
  reader.exec("COMMIT")
  await machine.ok("prune", "--session", "doomed")
  expect(filesWith(machine.hooklineHome, tail)).toEqual([])
  reader.close()
})

it("erases by retention too, and takes no chat before it has said so", async () => {
  const machine = useMachine()
  restoreHome(machine, "0.1.0")
  machine.write("home/.hookline/config.yaml", "")
  await recordMixed(machine, Date.now() - 100 * day)
  const [chat] = readdirSync(join(machine.hooklineHome, "chats"))
  const folder = `home/.hookline/chats/${chat}`
  const [message] = readdirSync(join(machine.root, folder))
  machine.write(`${folder}/1000.msg_old.json`, machine.read(`${folder}/${message}`))
  machine.write("home/.hookline/config.yaml", "retention: 90d")

  await machine.hookline(["--drain"])
  expect([filesWith(machine.hooklineHome, tail), machine.has("home/.hookline/chats-expire")]).toEqual([[], false])
  expect((await machine.hookline(["list"])).stderr).toMatch(/From 2\d+-\d+-\d+, the retention deletes old chats too/)
  expect((await machine.hookline(["doctor"])).stdout).toContain("the retention deletes old chats too")
  expect(machine.has(`${folder}/1000.msg_old.json`)).toBe(true)
  machine.write("home/.hookline/chats-expire", new Date(Date.now() - 1).toISOString())
  await machine.ok("list")
  expect(machine.has(`${folder}/1000.msg_old.json`)).toBe(false)
})

it("says the cut-off and the count, and on a terminal asks first", async () => {
  const machine = useMachine()
  machine.env.TZ = "UTC"
  await ingest(machine, callEvents({ session: "old", calls: 2, start: Date.parse("2020-01-01") }))
  const onTerminal = (input) => machine.onTerminal(["prune", "--until", "2020-06-30"], input)
  const question = "Delete 4 events from 1 session, all from before 2020-07-01 00:00:00? [y/N]"
  expect(await onTerminal("\n")).toMatchObject({ status: 1, stdout: expect.stringContaining(question) })
  expect(await machine.json("list")).toHaveLength(2)
  expect(await onTerminal("y\n")).toMatchObject({ status: 0, stdout: expect.stringContaining("Deleted 4 events") })
})

it("names an old copy of the store, and lets neither it nor a resend bring back what was pruned or revoked", async () => {
  const machine = useMachine()
  const [revoked, sender] = [await createToken(machine, "gone", "admin"), await createToken(machine, "ci", "ingest")]
  await recordMixed(machine)
  const { from } = await machine.json("recover")
  await machine.ok("token", "revoke", "gone")
  const relay = await startRelay(machine)
  const body = ndjson(callEvents({ session: "sent", calls: 1, command: secret }))
  const send = () => relay.request(sender, "/v1/events", { method: "POST", body })
  await send()
  await machine.ok("prune", "--session", "sent")
  expect((await machine.hookline(["prune", "--session", "doomed"])).stderr).toContain(`${from} is an old copy`)

  expect(await machine.json("recover", from)).toMatchObject({ added: 0, tokens: 1, leftOut: ["gone"] })
  expect([(await send()).status, (await relay.request(revoked, "/v1/me")).status]).toEqual([200, 401])
  await relay.stop()
  expect(filesWith(machine.hooklineHome, tail)).toEqual([from.slice(machine.hooklineHome.length + 1)])
})

it("brings back no token that was revoked in format 1, which kept no trace of that", async () => {
  const machine = useMachine()
  restoreHome(machine, "0.1.0")
  const [path, backup] = [join(machine.hooklineHome, "hookline.db"), join(machine.root, "backup.db")]
  copyFileSync(path, backup)
  const database = await openDatabase(path)
  database.exec("DELETE FROM tokens WHERE name = 'me'")
  database.close()
  expect(await machine.json("recover", backup)).toMatchObject({ leftOut: ["me"] })
  expect((await machine.json("token", "list")).map(({ name }) => name)).not.toContain("me")
})

it.each(["full", "metadata"])("scrubs what format 1 stored as it came, with capture: %s", async (capture) => {
  const machine = useMachine()
  restoreHome(machine, "0.1.0")
  machine.write("home/.hookline/config.yaml", `capture: ${capture}`)
  const token = `ghp_${"Qz7".repeat(12)}`
  const database = await openDatabase(join(machine.hooklineHome, "hookline.db"))
  const [{ count }] = database.prepare("SELECT count(*) AS count FROM events").all()
  // The chat's own prompt, with a token in it and in the index, and the remains of a pruned row.
  const [{ seq, time }] = database
    .prepare(`UPDATE events SET body = replace(body, 'Name a fruit.', 'Name a fruit. ${token}')
      WHERE body LIKE '%"text":"Name a fruit."%' RETURNING seq, time`)
    .all()
  database.exec(`
    INSERT OR REPLACE INTO search (rowid, words) VALUES ((${Math.floor(time / 60_000)} << 31) | ${seq}, '${token.slice(4)}');
    UPDATE search_progress SET seq = (SELECT max(seq) FROM events);
    INSERT INTO checkpoints VALUES ('x', '${secret}', NULL, NULL); DELETE FROM checkpoints WHERE id = 'x'`)
  database.close()
  machine.remove("home/.hookline/spool")
  for (const text of [token, secret]) expect(filesWith(machine.hooklineHome, text)).not.toEqual([])

  const { stdout, stderr } = await machine.hookline(["export"])
  expect(stderr).toContain("The upgrade took secrets or content out of")
  for (const text of [token.slice(8), tail]) expect(filesWith(machine.hooklineHome, text)).toEqual([])
  expect(stdout.trim().split("\n")).toHaveLength(count)
  expect([stdout.includes("Name a fruit. [REDACTED]"), stdout.includes("fruit")]).toEqual(
    Array(2).fill(capture === "full")
  )
  // It was stored under the settings of its time.
  expect(stdout).toContain("npm publish")
  expect((await machine.hookline(["export"])).stderr).toBe("")
})

it("takes no token from a backup once the record of revocations is lost, and says that pruning is forgotten", async () => {
  const machine = useMachine()
  await createToken(machine, "gone", "admin")
  await ingest(machine, callEvents({ session: "s", calls: 2 }))
  const [path, backup] = [join(machine.hooklineHome, "hookline.db"), join(machine.root, "backup.db")]
  copyFileSync(path, backup)
  await machine.ok("token", "revoke", "gone")
  writeFileSync(path, readFileSync(path).fill(0, 0, 100))
  expect((await machine.hookline(["recover"])).stderr).toContain("Prune it again")
  expect(await machine.json("recover", backup)).toMatchObject({ tokens: 0, leftOut: ["gone"], knowsPruned: true })
})

it("takes a chat's own id for its session, and names a copy of the store under any name", async () => {
  const machine = useMachine()
  const { chat, id } = await chatAbout(machine, `Use ${secret}`)
  await chat.relay.stop()
  await machine.ok("list")
  copyFileSync(join(machine.hooklineHome, "hookline.db"), join(machine.hooklineHome, "backup"))
  expect((await machine.hookline(["prune", "--session", id])).stderr).toContain("backup is an old copy")
  expect(filesWith(machine.hooklineHome, tail)).toEqual(["backup"])
})

it("deletes nothing by the retention of a config.yml that format 1 ignored, before it has said so", async () => {
  const machine = useMachine()
  restoreHome(machine, "0.1.0")
  machine.remove("home/.hookline/config.yaml")
  machine.write("home/.hookline/config.yml", "retention: 90d")
  await ingest(machine, callEvents({ session: "old", calls: 2, start: Date.parse("2020-01-01") }))
  await machine.hookline(["--drain"])
  expect((await machine.hookline(["doctor"])).stdout).toContain("config.yml is read now")
  expect(await machine.json("list", "--session", "old")).toHaveLength(2)
  machine.write("home/.hookline/chats-expire", new Date(Date.now() - 1).toISOString())
  expect(await machine.json("list", "--session", "old")).toEqual([])
})
