import type { History, TranslatorService } from "@hookline/core"
import { faultInEvent } from "@hookline/core/adapter"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import type { SessionFixture } from "./fixtures.ts"
import { makeSandbox } from "./harness.ts"
import { eventsOf } from "./quirks.ts"
import { expectCountedOnce, readHistory } from "./routes.ts"

export const checkHistory = (translator: TranslatorService, history: History, session: SessionFixture): void => {
  const { name, envelopes, history: own } = session
  if (!own) return
  const { folder, ...more } = own
  const truth = { ...session.expected, usage: {}, ...more }
  const read = async () => (await readHistory(history, folder)).events

  it(`reads the history of ${name} whole, as valid events`, async () => {
    const { events, skipped, unknown } = await readHistory(history, folder)
    expect({ skipped, unknown, faults: events.map(faultInEvent).filter(Boolean) }).toEqual({
      skipped: [],
      unknown: [],
      faults: []
    })
    await expectCountedOnce({ hooks: [], repeatable: [read] }, truth)
  })

  it(`counts each thing in ${name} once, by hooks and history together`, () =>
    expectCountedOnce({ hooks: eventsOf(translator, ...envelopes), repeatable: [read] }, truth))

  it(`says where its history is kept, and goes on after ${name} with nothing new`, async () => {
    const { run } = makeSandbox()
    expect(await run(history.roots)).not.toEqual([])
    for (const unit of await run(Effect.suspend(() => history.find(folder)))) {
      // A path may bring other files with it, which have checkpoints of their own.
      const alone = { ...history, find: () => Effect.succeed([unit]) }
      const { checkpoint } = await readHistory(alone, unit.path)
      if (checkpoint) expect((await readHistory(alone, unit.path, checkpoint)).events).toEqual([])
    }
  })
}
