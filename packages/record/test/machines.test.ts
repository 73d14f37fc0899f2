import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { problemCodes } from "../src/machines/problem-codes.ts"
import { stateOf } from "../src/machines/state.ts"

const [now, hour, hash] = [Date.UTC(2026, 5, 1), 3_600_000, "0123abcd"]
const agents = [{ id: "one", guarded: true, problems: [] }]
const report = (hoursAgo, fields = {}, isSound = true) => ({
  time: new Date(now - hoursAgo * hour).toISOString(),
  isSound,
  json: JSON.stringify({
    ...{ sender: hash, version: "1.0.0", agents, policyHash: hash, enforces: true, backlog: 0, problems: [] },
    ...fields
  })
})

it.each([
  ["a report within a day", [report(23)], hash, true, []],
  ["an older one, although the token is still used", [report(25)], hash, false, ["quiet"]],
  ["no copy of the team's policy", [report(1, { policyHash: undefined })], hash, false, ["stale-policy"]],
  ["a copy of a policy that was withdrawn", [report(1)], undefined, false, ["stale-policy"]],
  ["the system's policy alone", [report(1, { policyHash: undefined })], undefined, true, []],
  ["a pause that has ended", [report(2, { pausedUntil: new Date(now - hour).toISOString() })], hash, true, []],
  ["a problem that stops no hook", [report(1, { problems: ["errors"] })], hash, true, ["errors"]],
  [
    "an agent unguarded for an unknown reason",
    [report(1, { agents: [{ ...agents[0], guarded: false }] })],
    hash,
    false,
    []
  ],
  ["another sender's fault of today", [report(1), report(23, {}, false)], hash, false, ["other-sender"]],
  ["another sender's fault of yesterday", [report(1), report(25, {}, false)], hash, true, []],
  ["a report that cannot be read", [{ ...report(1), json: "{" }], hash, false, ["unreported"]]
])("judges %s", (_, reports, served, guarded, problems) => {
  const sender = { machine: "laptop", lastContactAt: new Date(now).toISOString(), user: undefined, reports }
  expect(stateOf(sender, served, now)).toMatchObject({ guarded, problems })
})

it("has every code in the manual", () => {
  const page = readFileSync(new URL("../../../docs/guarded.md", import.meta.url), "utf8")
  expect(Object.keys(problemCodes).filter((code) => !page.includes(`\`${code}\``))).toEqual([])
})
