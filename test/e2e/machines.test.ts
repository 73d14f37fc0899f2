import { once } from "node:events"
import { createServer } from "node:http"
import { userInfo } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { callEvents, ndjson } from "../support/events.js"
import { until } from "../support/machine.js"
import { createToken, startRelay } from "../support/relay.js"
import { turnEnd, useTeam } from "../support/team.ts"
import { useMachine } from "../support/use-machine.ts"

const denying = (command) => `rules: [{ id: no, match: { command: ${command} }, action: deny, reason: Use CI. }]\n`

it("follows a machine by its hooks alone: guarded, stale, paused, switched off, mended and uninstalled", async () => {
  const { central, join, setPolicy, stateOf } = await useTeam(denying("npm publish"))
  const laptop = await join("laptop")
  expect(await stateOf("laptop")).toEqual({ machine: "laptop", guarded: false, problems: ["unreported"], agents: [] })
  const { Stop } = await laptop.install("claude")
  const [{ hash }] = await central.json("policy", "check")
  expect(await stateOf("laptop")).toMatchObject({
    ...{ user: userInfo().username, guarded: true, problems: [], policyHash: hash, backlog: 0 },
    version: (await laptop.ok("--version")).trim(),
    agents: [{ id: "claude", guarded: true, problems: [] }]
  })
  const afterTurn = async (problems) => {
    laptop.write("home/.hookline/cache/team-policy-fetch", "")
    laptop.remove("home/.hookline/cache/team-policy-fetch")
    await until(() => !laptop.has("home/.hookline/report.pid"), "the last report")
    await laptop.fire(Stop, turnEnd)
    await expect.poll(async () => (await stateOf("laptop")).problems, { timeout: 60_000 }).toEqual(problems)
    return stateOf("laptop")
  }

  // As an editor on Windows saves it. The machine's copy has no mark at its start, and is current all the same.
  setPolicy(`\uFEFF${denying("yarn publish").replace("\n", "\r\n")}`)
  await expect
    .poll(() => stateOf("laptop"), { timeout: 20_000 })
    .toMatchObject({ guarded: false, problems: ["stale-policy"] })
  const { until: pausedUntil } = await laptop.json("pause", "1h")
  expect(await afterTurn(["paused"])).toMatchObject({ guarded: true, pausedUntil })
  await laptop.ok("pause", "--off")

  const settings = laptop.read("home/.claude/settings.json")
  laptop.write("home/.claude/settings.json", JSON.stringify({ ...JSON.parse(settings), disableAllHooks: true }))
  expect(await afterTurn(["hooks-off"])).toMatchObject({ guarded: false })
  laptop.write("home/.claude/settings.json", settings)
  expect(await afterTurn([])).toMatchObject({ guarded: true })

  await laptop.ok("uninstall")
  expect(await stateOf("laptop")).toMatchObject({ guarded: false, problems: ["no-agent"] })
}, 180_000)

it("does not take a machine for guarded while one agent is not, or nothing binding can stop a call", async () => {
  const { join, setPolicy, stateOf } = await useTeam()
  const laptop = await join("laptop")
  laptop.write("home/.hookline/policy.yaml", denying("ls"))
  await laptop.install("claude")
  expect(await stateOf("laptop")).toMatchObject({ guarded: false, problems: ["no-policy"] })
  const afterFlush = async () => {
    await laptop.ok("flush")
    return stateOf("laptop")
  }
  setPolicy(`mode: audit\n${denying("ls")}`)
  expect(await afterFlush()).toMatchObject({ guarded: false, problems: ["no-policy"] })

  setPolicy(denying("npm publish"))
  laptop.pretendInstalled("gemini")
  await laptop.install("copilot", "--project")
  expect(await afterFlush()).toMatchObject({
    guarded: false,
    agents: [
      { id: "claude", guarded: true },
      { id: "copilot", guarded: false, problems: ["project-only"] },
      { id: "gemini", guarded: false, problems: ["no-hooks"] }
    ]
  })

  laptop.write("home/.hookline/launcher.sh", `${laptop.read("home/.hookline/launcher.sh").replace("\n", "\nexit 0\n")}`)
  expect((await afterFlush()).problems).toEqual(expect.arrayContaining(["hooks-failed", "runtime"]))
})

it("finds the hooks in a moved folder from a drain, which lacks the variable", async () => {
  const team = await useTeam(denying("npm publish"))
  const laptop = useMachine()
  const env = { CLAUDE_CONFIG_DIR: join(laptop.home, "work-claude") }
  Object.assign(laptop.env, env)
  const { Stop } = await laptop.install("claude")
  const forward = { url: team.relay.url, token: await createToken(team.central, "laptop", "ingest") }
  laptop.write("home/.hookline/config.yaml", JSON.stringify({ forward }))
  await laptop.fire(Stop, turnEnd)
  await until(async () => (await team.stateOf("laptop")).reportedAt, "the drain's report")
  expect(await team.stateOf("laptop")).toMatchObject({ guarded: true, problems: [] })
})

it("looks at every profile of an agent, and at no project or variable of the shell that flushes", async () => {
  const team = await useTeam(denying("npm publish"))
  const laptop = await team.join("laptop")
  const inFolder = (name) => ({ env: { CLAUDE_CONFIG_DIR: join(laptop.home, name) } })
  const afterFlush = async (options?) => {
    await laptop.hookline(["flush"], options)
    return (await team.stateOf("laptop")).problems
  }
  await laptop.ok("init", "--source", "claude")
  laptop.write("project/.claude/settings.json", '{ "disableAllHooks": true }')
  expect(await afterFlush(inFolder("unused"))).toEqual([])
  await laptop.hookline(["init", "--source", "claude"], inFolder("work"))
  expect(await afterFlush()).toEqual([])
  for (const [folder, named] of [
    [".claude", "without CLAUDE_CONFIG_DIR"],
    ["work", `with CLAUDE_CONFIG_DIR=${laptop.home}/work`]
  ]) {
    const [file, other] = [`home/${folder}/settings.json`, folder === "work" ? undefined : inFolder("work")]
    const before = laptop.read(file)
    await laptop.hookline(["init", "--source", "claude"], other)
    laptop.write(file, JSON.stringify({ ...JSON.parse(before), disableAllHooks: true }))
    expect(await afterFlush()).toEqual(["hooks-off"])
    const { stdout } = await laptop.hookline(["doctor", "--source", "claude"], { ...other, cwd: laptop.root })
    expect(stdout).toContain(`Remove "disableAllHooks" from it. This is the profile ${named}.`)
    laptop.write(file, before)
  }
  await laptop.hookline(["init", "--source", "claude"], inFolder("work"))
  laptop.remove("home/work")
  expect(await afterFlush()).toEqual([])
  await laptop.hookline(["init", "--source", "claude"], inFolder("work"))
  laptop.write("home/.claude/settings.json", "{}")
  expect(await afterFlush()).toEqual(["hooks-changed"])
}, 180_000)

it("compares machines with the team's policy again after another relay on its store had another", async () => {
  const { central, join, stateOf } = await useTeam(denying("npm publish"))
  await (await join("laptop")).install("claude")
  central.write("project/other.yaml", denying("ls"))
  const other = await startRelay(central, { args: ["--policy", "other.yaml"] })
  await other.request(await createToken(central, "lead", "read"), "/v1/machines")
  await other.stop()
  await expect.poll(() => stateOf("laptop"), { timeout: 30_000 }).toMatchObject({ guarded: true })
})

it("lets no guarded machine hide another that has the same token", async () => {
  const team = await useTeam(denying("npm publish"))
  const [first, second] = [await team.join("ci"), useMachine()]
  second.write("home/.hookline/config.yaml", first.read("home/.hookline/config.yaml"))
  await second.install("claude", "--record-only")
  await first.install("claude")
  expect(await team.stateOf("ci")).toMatchObject({ guarded: false, problems: ["other-sender"] })
  await second.install("claude")
  expect(await team.stateOf("ci")).toMatchObject({ guarded: true, problems: [] })
})

it("reports its backlog and codes without their text, and works with a relay that has no route for that", async () => {
  const [laptop, reports] = [useMachine(), []]
  const old = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString()
    if (request.url === "/v1/machine") reports.push(body)
    const status = { "/v1/policy": 204, "/v1/events": 401 }[request.url] ?? 404
    response.writeHead(status).end(status === 204 ? undefined : '{"message":"No."}')
  }).listen(0, "127.0.0.1")
  await once(old, "listening")
  onTestFinished(() => void old.close().closeAllConnections())
  const forward = { url: `http://127.0.0.1:${old.address().port}`, token: "made-up" }
  laptop.write("home/.hookline/config.yaml", JSON.stringify({ forward, plugins: ["./secret-plans.mjs"] }))
  laptop.write("home/.hookline/policy.yaml", "rules: [secret-plans")
  await laptop.hookline(["ingest"], { input: ndjson(callEvents({ session: "s", calls: 3 })) })
  expect((await laptop.hookline(["flush"])).stderr).not.toContain("was not told")
  expect(JSON.parse(reports[0])).toEqual({
    ...{ sender: expect.any(String), version: expect.any(String), user: userInfo().username },
    ...{ agents: [], enforces: false, backlog: 6, problems: ["undelivered", "plugin", "policy"] }
  })
})

it("refuses a report that is not one, or not from a sender, and counts made-up codes under one label", async () => {
  const { central, relay, join, stateOf } = await useTeam()
  const [{ token }, reader] = [await join("ana@laptop"), await createToken(central, "lead", "read")]
  const report = { sender: "0123abcd", version: "9.0.0", user: "root", agents: [], enforces: true, backlog: 7 }
  const post = async (body, by = token) =>
    (await relay.request(by, "/v1/machine", { method: "POST", body: JSON.stringify(body) })).status
  const sound = { ...report, problems: ["from-the-future"], machine: "another", guarded: true }
  expect([
    await post(report),
    await post({ ...sound, problems: ["\u001b[2J"] }),
    await post({ ...sound, backlog: 1e300 }),
    await post({ ...sound, pausedUntil: "2026-99-99T00:00:00Z" }),
    await post(sound, reader),
    await post(sound)
  ]).toEqual([400, 400, 400, 400, 403, 204])
  expect(await stateOf("ana@laptop")).toMatchObject({
    user: "ana",
    guarded: false,
    problems: ["no-agent", "from-the-future"]
  })
  const metrics = await (await relay.request(reader, "/metrics")).text()
  expect(metrics).toContain('hookline_machine_problems{code="other"} 1\n')
  expect(metrics).toContain('hookline_machine_backlog{machine="ana@laptop"} 7\n')
  expect(metrics).not.toContain("from-the-future")
  const named = async (...filters) => (await central.json("machines", ...filters)).map(({ machine }) => machine)
  expect([await named("--since", "1m"), await named("--repo", "shop"), await named("--source", "codex")]).toEqual([
    ["ana@laptop"],
    [],
    []
  ])
})
