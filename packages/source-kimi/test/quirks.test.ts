import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { planInstall } from "@hookline/core"
import {
  envelopeOf,
  eventsOf,
  expectDamageReported,
  readHistory,
  readOutput,
  sandboxWith,
  tally
} from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, source, translator } from "../src/index.ts"

const fixture = (name: string) => new URL(`fixtures/${name}`, import.meta.url)
const config = "home/.kimi-code/config.toml"

const planned = async (text: string, waits = {}) => {
  const { run, project, root } = sandboxWith({ [config]: text })
  const site = { scope: "user", project, home: root, program: { launcher: join(root, "launcher.sh") }, waits } as const
  const [change] = await run(planInstall({ translator, installer }, site))
  return Buffer.from(change.after).toString()
}

it("reads its headless output, where only an exit code tells how a call went", () => {
  const { events, problems } = readOutput(source, fixture("output.jsonl"))
  const calls = ["Bash failed", "Bash unknown", "Bash unknown"]
  expect([problems, tally(events)]).toEqual([[], { calls, prompts: 0, messages: 1 }])
})

it("reports damage in its history", () =>
  expectDamageReported(source.history, fileURLToPath(fixture("sessions/tour/history/agents/main/wire.jsonl"))))

it("names the real model, not its alias", async () => {
  const { events } = await readHistory(source.history, fileURLToPath(fixture("sessions/tour/history")))
  expect(events.filter(({ usage }) => usage).map(({ model }) => model)).toEqual(Array(4).fill("m1"))
})

it("tells a subagent's stop where a newer version marks it", () => {
  const stops = ["main", "agent-0"].map((agent_id) => envelopeOf("kimi", { hook_event_name: "Stop", agent_id }))
  expect(eventsOf(translator, ...stops).map(({ subagent }) => subagent)).toEqual([undefined, "agent-0"])
})

it("names the entry that switches off every hook", async () => {
  const { run, project } = sandboxWith({
    [config]: '[[hooks]]\nevent = "Stop"\ncommand = "x"\nname = "mine"\ntimeout = 601\n'
  })
  const findings = await run(installer.check({ scope: "user", project }))
  expect(findings.map(({ message }) => /hooks\[0\]\.\w+/.exec(message)[0])).toEqual([
    "hooks[0].timeout",
    "hooks[0].name"
  ])
})

it("never asks for a longer timeout than it accepts, and replaces an entry that has changed", async () => {
  const text = await planned(await planned(""), { Stop: 900 })
  expect([text.match(/event = "Stop"/g).length, /timeout = 600/.test(text), /timeout = 900/.test(text)]).toEqual([
    1,
    true,
    false
  ])
})

it("refuses hooks that are an inline list", () => expect(planned("hooks = []\n")).rejects.toThrow("inline list"))
