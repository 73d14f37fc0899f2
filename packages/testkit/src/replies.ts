import type { Decision, Envelope, Reply, TranslatorService } from "@hookline/core"
import { isNeutral } from "@hookline/core/adapter"
import { compact } from "@hookline/core/support"
import * as Either from "effect/Either"
import { expect, it } from "vitest"
import { envelopeOf, type HookFixture } from "./fixtures.ts"

/** The agent's side: what it makes of a reply. Write it from the vendor's documentation, not from the adapter. */
export type ReadReply = (reply: Reply, envelope: Envelope) => Decision

const reason = 'Not "here":\n$HOME \\ é'

const decisions: ReadonlyArray<Decision> = [
  { action: "deny", reason },
  { action: "deny" },
  { action: "ask", reason },
  { action: "allow" },
  { action: "pass", context: reason },
  { action: "pass", input: { command: "python3 main.py" } },
  { action: "pass", keepWorking: reason }
]

/** Throws unless the agent reads the reply to each kind of decision as the translator says that it will. */
export const expectUnderstood = (translator: TranslatorService, envelope: Envelope, readReply: ReadReply): void => {
  const { reply } = translator
  const neutral = { stdout: translator.neutral, stderr: "", exitCode: 0 }
  const events = Either.getOrElse(translator.translate(envelope), () => [])
  // Left to itself, the agent runs the call, unless it is already about to ask.
  const unopposed = events.some(({ type }) => type === "permission.requested") ? "ask" : "pass"
  expect(reply(envelope, { action: "pass" }).reply).toEqual(neutral)
  for (const decision of decisions) {
    const { applied, reply: sent } = reply(envelope, decision)
    const { action, reason: told, ...rest } = readReply(sent, envelope)
    const { action: meant, reason: why, ...alsoMeant } = applied
    const done = action === "pass" && meant === "ask" ? unopposed : action
    expect({ action: done, ...compact(rest) }, `the reply to ${JSON.stringify(decision)}`).toEqual({
      action: meant,
      ...alsoMeant
    })
    if (meant === "deny") expect(told).toContain(why)
    if (decision.action !== "allow") expect(action, "only `allow` may approve").not.toBe("allow")
    if (isNeutral(applied)) expect(sent).toEqual(neutral)
  }
}

export const checkReplies = (
  translator: TranslatorService,
  fixtures: ReadonlyArray<HookFixture>,
  readReply: ReadReply
): void => {
  const { agent, reply } = translator
  const { event, payload } = translator.example({ kind: "shell", command: "python main.py", cwd: "/home/dev/shop" })
  const request = envelopeOf(agent, payload, { event })

  it.each(fixtures)("answers $name so that the agent understands", ({ envelope }) => {
    expectUnderstood(translator, envelope, readReply)
  })

  // An agent whose hooks only report has nothing more to answer.
  if (Object.values(translator.hooks).every(({ enforces }) => enforces.length === 0)) return

  it("denies a call, and tells the model why", () => {
    const told = readReply(reply(request, { action: "deny", reason }).reply, request)
    expect(told).toMatchObject({ action: "deny", reason: expect.stringContaining(reason) })
  })

  it("rewrites a call, or denies it and names the right form", () => {
    const input = { command: "python3 main.py" }
    const { applied } = reply(request, { action: "pass", input })
    if (!applied.input) return expect(applied).toEqual({ action: "deny", reason: `Use this instead: ${input.command}` })
    const rewritten = Either.getOrThrow(translator.translate(translator.withInput(request, input)))
    expect(rewritten.find(({ tool }) => tool)?.tool?.command).toBe(input.command)
  })
}
