import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { freePort, until } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { useMachine } from "../support/use-machine.ts"
import { claude } from "./agents/claude.ts"
import { codex } from "./agents/codex.ts"
import { watchTurn } from "./at-work.ts"
import { serveModel } from "./models/server.ts"
import { ntfy } from "./programs.js"

it("sees the real Claude Code work, wait, rest and die, and draws its status line below the user's own", async () => {
  const own = { statusLine: { type: "command", command: `grep -q session_id && echo "it's mine"` } }
  const { machine, screen, crash } = await watchTurn("claude", ({ write }) =>
    write("home/.claude/settings.json", JSON.stringify(own))
  )
  await screen.waitFor(
    async () =>
      /it's mine\s+\S.* · context \d+% · session ~?\$0\.\d+ · today ~?\$0\.\d*[1-9]/.test(await screen.text()),
    "both status lines"
  )
  await crash()
  await machine.ok("uninstall")
  expect(machine.read("home/.claude/settings.json")).toBe(JSON.stringify(own))
})

it("stops the real Codex with a budget that the real Claude Code has spent", async () => {
  const machine = useMachine()
  machine.write(
    "home/.hookline/policy.yaml",
    `rules: [{ id: budget, match: { when: "spend.day > 0.001" }, action: deny, reason: Today's budget is spent. }]`
  )
  await machine.ok("init", "--source", "claude", "--source", "codex")
  const work = async (driver, file) => {
    const model = await serveModel(driver.api, { main: [{ calls: [driver.shell(`touch ${file}`)] }] })
    expect(await driver.run(machine, { url: model.url, prompt: "Go. [[script:main]]" })).toMatchObject({ status: 0 })
    return [machine.has(`project/${file}`), model.wasTold("budget is spent")]
  }

  expect(await work(claude, "first")).toEqual([true, false])
  // No command of hookline's runs in between.
  const spent = () => machine.has("home/.hookline/spend.json") && JSON.parse(machine.read("home/.hookline/spend.json"))
  await until(() => spent().today?.usd > 0.001, "the drain to count the turn")
  expect(await work(codex, "second")).toEqual([false, true])
})

it("sends a notice that the real ntfy shows as a title and a text, whatever the call holds", async () => {
  const [machine, port] = [useMachine(), await freePort()]
  // By default it takes 60 requests, which the polling below uses up on a busy machine.
  machine.write("ntfy.yml", "visitor-request-limit-burst: 100000")
  const server = machine.run(ntfy, [
    "serve",
    "-c",
    join(machine.root, "ntfy.yml"),
    "--listen-http",
    `127.0.0.1:${port}`
  ])
  onTestFinished(async () => void (server.child.kill() && (await server)))
  const topic = `http://127.0.0.1:${port}/agents`
  const poll = () => fetch(`${topic}/json?poll=1`).then((response) => response.text())
  await until(
    () =>
      poll().then(
        () => true,
        () => false
      ),
    "ntfy"
  )
  machine.write("home/.hookline/config.yaml", `notify: { webhook: "${topic}", content: true }`)
  const hooks = await machine.install("claude")

  const command = 'echo "{{.title}}" <in && echo é'
  await machine.fire(hooks.PermissionRequest, claudeCall(command, { hook_event_name: "PermissionRequest" }))

  await until(poll, "the notice")
  expect(JSON.parse(await poll())).toMatchObject({
    title: "Claude Code waits for you in shop",
    message: `It needs an answer about Bash.\n${command}`
  })
})
