import { expect, it, vi } from "vitest"
import { createToken, startRelay } from "../../../test/support/relay.js"
import { useMachine } from "../../../test/support/use-machine.ts"
import { timeZoneAt } from "../src/time-zone.ts"

it("finds what doctor finds, and for a damaged hook file gives advice that works", async ({ onTestFinished }) => {
  const machine = useMachine()
  await machine.ok("init", "--source", "copilot")
  const [token, relay] = [await createToken(machine, "me", "read"), await startRelay(machine)]
  onTestFinished(() => relay.stop())
  const health = async () => (await relay.request(token, "/v1/health")).json()
  const hookFile = "home/.copilot/hooks/hookline.json"
  machine.write(hookFile, "{ damaged")
  machine.write("home/.hookline/rules.yaml", "rules: []")
  machine.remove("home/.hookline/launcher.sh")

  const report = await health()
  expect(report).toEqual(JSON.parse((await machine.hookline(["doctor", "--json"])).stdout))
  expect(report.findings.map(({ message }) => message)).toContainEqual(
    expect.stringContaining("rules.yaml is not read")
  )
  expect(report.agents.find(({ id }) => id === "copilot").findings).toMatchObject([
    { level: "problem", fix: "Move the file away, or delete it. Then run `hookline init --source copilot`." }
  ])

  for (const path of [hookFile, "home/.hookline/rules.yaml"]) machine.remove(path)
  await machine.ok("init", "--source", "copilot")
  expect((await health()).ok).toBe(true)
})

it.each([
  ["Australia/Adelaide", "Australia/Adelaide", "+10:30"],
  ["JST-9", undefined, "+09:00"],
  // In this form the sign is the other way round.
  ["GMT+3", undefined, "-03:00"]
])("names the time zone of TZ=%s", (variable, timeZone, utcOffset) => {
  vi.stubEnv("TZ", variable)
  const zone = timeZoneAt(Date.parse("2026-01-15"))
  vi.unstubAllEnvs()
  expect(zone).toEqual({ timeZone, utcOffset })
})
