import { readdirSync, readFileSync, statSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { callEvents, ndjson } from "../support/events.js"
import { createToken, startRelay } from "../support/relay.js"
import { hex, secrets } from "../support/secrets.ts"
import { useMachine } from "../support/use-machine.ts"

const [commit, uuid] = [`9fceb02d${hex(32).replaceAll("a", "7")}`, "5e253d5d-5c8b-4508-8036-98d7004c377b"]
const planted = [...Object.values(secrets).map((parts) => parts.join("")), `findme ${commit} ${uuid}`].join("\n")

/** Lower case, since the search index folds its words. The copy of hookline holds no recorded text. */
const everythingIn = (home) =>
  readdirSync(home, { recursive: true })
    .filter((name) => !/^(runtime|cache\/.*\.v8)/.test(name) && statSync(join(home, name)).isFile())
    .map((name) => [name, readFileSync(join(home, name), "latin1")])

const leaksIn = (places) =>
  places.flatMap(([place, text]) =>
    Object.entries(secrets).flatMap(([kind, [, secret]]) =>
      text.toLowerCase().includes(secret.toLowerCase()) ? `${kind} in ${place}` : []
    )
  )

it("lets no planted secret reach a store, an index, a log, an export or a sink, by any way in", async () => {
  expect(leaksIn([["the input", planted]]).length).toBeGreaterThan(20)
  const [central, laptop] = [useMachine(), useMachine()]
  const token = await createToken(central, "laptop", "admin")
  const relay = await startRelay(central)
  const traces = []
  const collector = createServer(async (request, response) => {
    traces.push(Buffer.concat(await request.toArray()).toString("latin1"))
    response.end()
  })
  await new Promise((resolve) => collector.listen(0, "127.0.0.1", resolve))
  onTestFinished(() => Promise.all([relay.stop(), collector.close()]))
  const otlp = { endpoint: `http://127.0.0.1:${collector.address().port}`, content: true }
  laptop.write(
    "home/.hookline/config.yaml",
    JSON.stringify({ forward: { url: relay.url, token, content: true }, otlp })
  )
  // A rewrite and a denial both quote the call, and the condition's error goes to the log.
  laptop.write(
    "home/.hookline/policy.yaml",
    "rules:\n  - { id: mark, match: { command: mark }, rewrite: { program: touch } }\n  - { id: odd, match: { when: 'int(event.tool.command) > 1' }, action: deny }\n"
  )

  const hooks = await laptop.install("claude")
  const common = { session_id: "hooked", cwd: laptop.project }
  const call = {
    ...common,
    tool_name: "Bash",
    tool_use_id: "t",
    tool_input: { command: `mark a; cat <<'END'\n${planted}\nEND` }
  }
  const payloads = [
    { ...common, hook_event_name: "UserPromptSubmit", prompt: planted },
    { ...call, hook_event_name: "PreToolUse" },
    { ...call, hook_event_name: "PostToolUseFailure", error: planted },
    { ...common, hook_event_name: "Stop", last_assistant_message: planted }
  ]
  const broken = JSON.stringify(payloads[0]).slice(0, -1)
  for (const payload of payloads) await laptop.fire(hooks[payload.hook_event_name], payload)
  await laptop.fire(hooks.PreToolUse, broken)
  const said = {
    type: "assistant",
    session_id: "streamed",
    message: { id: "m", content: [{ type: "text", text: planted }] }
  }
  const ingested = await laptop.hookline(["ingest", "--source", "claude"], {
    input: `${ndjson([{ type: "system", subtype: "init", session_id: "streamed", claude_code_version: "2" }, said])}${broken}\n`
  })
  const asked = {
    type: "user",
    uuid: "u",
    sessionId: "past",
    timestamp: "2026-01-01T00:00:00Z",
    message: { role: "user", content: planted }
  }
  laptop.write("home/.claude/projects/p/past.jsonl", `${ndjson([asked])}${broken}\n`)
  const post = async (path, body) => (await relay.request(token, path, { method: "POST", body })).text()
  const answers = [
    await post("/hooks/claude", JSON.stringify(payloads[2])),
    await post("/hooks/claude", broken),
    await post(
      "/v1/events",
      ndjson(callEvents({ session: "posted", calls: 1, command: planted, output: planted, title: planted }))
    ),
    await post("/v1/events", ndjson(callEvents({ session: "bad", calls: 1, time: planted, timeInferred: planted })))
  ]

  const outputs = [
    ["ingest", ingested.stderr],
    ["the relay's answers", answers.join()]
  ]
  for (const args of [
    "backfill",
    "flush",
    "export",
    "export --format csv",
    "paths --json",
    "search findme --json",
    "doctor"
  ]) {
    const { stdout, stderr } = await laptop.hookline(args.split(" "))
    outputs.push([args, stdout + stderr])
  }
  outputs.push(["the collector", traces.join()], ["the team's export", await central.ok("export")])
  expect(new Set((await central.json("search", "findme")).map(({ session }) => session))).toEqual(
    new Set(["hooked", "streamed", "past", "posted"])
  )
  outputs.push(["the relay's log", (await relay.stop()).stderr])
  const files = [...everythingIn(laptop.hooklineHome), ...everythingIn(central.hooklineHome)]
  expect(files.filter(([name]) => name.startsWith("aside"))).toHaveLength(3)
  expect(leaksIn([...outputs, ...files])).toEqual([])
  for (const text of [traces.join(), await central.ok("export")]) expect(text).toContain(`${commit} ${uuid}`)
})
