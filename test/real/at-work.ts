// One turn on a real agent's own screen, watched as a person would: by `status`, and by notices.
import { expect } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { serveWebhook } from "../support/webhook.ts"
import { approveHooks, askingShell } from "./agents/codex.ts"
import { settled } from "./agents/settled.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"
import { onScreen } from "./screen.ts"

const flags = { claude: ["--permission-mode", "manual"], codex: ["--sandbox", "read-only", "-a", "on-request"] }
const patience = { timeout: 60_000, interval: 300 }

/** `prepare` runs before hookline is installed, with the status line. */
export const watchTurn = async (agent: string, prepare = (_machine) => {}) => {
  const [machine, webhook, { driver, settle }] = [useMachine(), await serveWebhook(), settled[agent]]
  let think: (value?: unknown) => void
  const after = new Promise((resolve) => {
    think = resolve
  })
  const call = (agent === "codex" ? askingShell : driver.shell)(
    "touch approved; timeout 60 sh -c 'until [ -e done ]; do sleep 0.2; done'"
  )
  const model = await serveModel(driver.api, { main: [{ after, calls: [call] }, { text: "Marmalade" }] })
  const env = settle(model.url, machine, false)
  machine.write("project/.git/HEAD", "ref: refs/heads/tidy-up\n")
  machine.write("home/.hookline/config.yaml", `notify: { webhook: "${webhook.url}" }`)
  prepare(machine)
  await machine.ok("init", "--source", agent, "--statusline")
  if (agent === "codex") await approveHooks(machine)
  const board = () => expect.poll(() => machine.json("status"), patience)
  const notices = () => expect.poll(() => webhook.taken.map(({ event }) => event), patience)

  const screen = await onScreen(machine, [programPath(agent), ...(flags[agent] ?? [])], { env })
  await screen.waitFor(async () => /[❯›>┃]/.test(await screen.text()), "a prompt")
  await screen.send("Tidy the shop [[script:main]]", () => model.isAsked())
  await board().toMatchObject([{ agent, state: "working", cwd: machine.project, branch: "tidy-up" }])

  think()
  // Before any reader runs, so that only the hook's own drain can have sent it.
  await notices().toEqual(["waiting"])
  await board().toMatchObject([{ state: "waiting" }])
  expect(machine.has("project/approved")).toBe(false)

  await screen.waitFor(async () => machine.has("project/approved") || void (await screen.press("Enter")), "approval")
  await board().toMatchObject([{ state: "working" }])
  machine.write("project/done", "")
  await notices().toEqual(["waiting", "finished"])
  const sum = (kind) => model.served.reduce((total, { usage }) => total + usage[kind], 0)
  await board().toMatchObject([{ state: "idle", usage: { input: sum("input"), output: sum("output") } }])
  expect(JSON.stringify(webhook.taken)).not.toMatch(/approved|Tidy|Marmalade/)

  /** Ends the agent as a crash would, with no hook. */
  const crash = async () => {
    process.kill(-screen.pid, "SIGKILL")
    await board().toMatchObject([{ state: "ended", inferred: "gone" }])
    expect(webhook.taken).toHaveLength(2)
  }
  return { machine, screen, crash }
}
