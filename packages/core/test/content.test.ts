import * as Arbitrary from "effect/Arbitrary"
import * as FastCheck from "effect/FastCheck"
import * as Schema from "effect/Schema"
import { expect, it } from "vitest"
import { isContent, type Layout, layoutOf, metadataOf } from "../src/content.ts"
import { Event, Tool } from "../src/index.ts"
import { eventLayout, redactEvent, withoutContent } from "../src/redact.ts"

const token = `ghp_${"aB3dE5gH7".repeat(4)}`

/** A value with every field of a layout, and one that no release knows. */
const filled = ({ content, metadata }: Layout, text: string) => ({
  ...Object.fromEntries(Array.from(metadata, ([key, inner]) => [key, inner ? filled(inner, text) : "plain"])),
  ...Object.fromEntries([...content, "unknown"].map((key) => [key, text]))
})

const pathsIn = (value: object, prefix = ""): Array<string> =>
  Object.entries(value).flatMap(([key, inner]) =>
    typeof inner === "object" ? pathsIn(inner, `${key}.`) : prefix + key
  )

it("keeps exactly these fields without content, so that a new one must be marked or listed here", () => {
  const kept = `v id type agent via time receivedAt timeInferred synthetic session sessionInferred parentSession subagent
    turn cwd model status continued origin.host origin.user origin.repo origin.ciRun origin.machine
    tool.id tool.name tool.kind tool.shell tool.server tool.outcome tool.exitCode tool.durationMs
    usage.scope usage.key usage.input usage.output usage.cacheRead usage.cacheWrite usage.costUsd timing.totalMs timing.apiMs
    usage.cacheWriteHour usage.largestPrompt usage.provider usage.tier usage.region usage.partial usage.changed
    quota.name quota.plan quota.usedPercent quota.windowMinutes quota.resetsAt quota.used
    decision.request decision.action decision.applied decision.rule decision.policyHash decision.teamPolicyHash
    decision.audit decision.others decision.opaque decision.allowedOnce decision.rewritten merge.key merge.part merge.fingerprint
    merge.echo merge.channel merge.revision merge.original merge.presumed merge.reader merge.standIn merge.pathPrint
    setAside.time setAside.receivedAt setAside.resetsAt setAside.input setAside.output setAside.cacheRead
    setAside.cacheWrite setAside.cacheWriteHour setAside.largestPrompt setAside.costUsd setAside.durationMs
    setAside.totalMs setAside.apiMs setAside.used setAside.usedPercent setAside.windowMinutes
    origin.branch origin.checkout entryId turnId run.rule run.on run.durationMs run.exitCode run.background`
  expect(pathsIn(withoutContent(filled(eventLayout, "written"))).sort()).toEqual(kept.split(/\s+/).sort())
})

it("covers a new content field, at any depth, by its mark alone", () => {
  const marked = Schema.optional(Schema.String).annotations(isContent)
  const Later = Schema.Struct({
    ...Event.fields,
    summary: marked,
    tool: Schema.optional(Schema.Struct({ ...Tool.fields, diff: marked, retries: Schema.Number })),
    review: Schema.Struct({ comment: marked, stars: Schema.Number })
  })
  const event = { id: "a", summary: token, tool: { diff: token, retries: 2 }, review: { comment: token, stars: 5 } }
  expect(metadataOf(event, layoutOf(Later.ast))).toEqual({ id: "a", tool: { retries: 2 }, review: { stars: 5 } })
  expect(JSON.stringify(redactEvent(event))).not.toContain(token)
})

it("redacts every content field", () => {
  const { merge, ...event } = filled(eventLayout, token)
  expect(pathsIn(event)).toEqual(expect.arrayContaining(["text", "tool.output", "decision.reason"]))
  expect(JSON.stringify(redactEvent(event))).not.toContain(token)
})

it("leaves a valid event", () => {
  const time = "2026-01-01T00:00:00.000Z"
  const events = Arbitrary.make(Event.omit("time", "receivedAt")).map((rest) => ({ ...rest, time, receivedAt: time }))
  FastCheck.assert(
    FastCheck.property(events, (event) => Schema.is(Event)(withoutContent(event))),
    { seed: 1, numRuns: 50 }
  )
})
