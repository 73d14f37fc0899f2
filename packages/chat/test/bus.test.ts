import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { expect, it } from "vitest"
import { makeBus } from "../src/bus.ts"

it("ends the stream of a reader that falls too far behind, and no other", async () => {
  const bus = makeBus(1000)
  const frames = await Effect.gen(function* () {
    const [slow, quick] = [yield* Stream.toPull(bus.stream("plain")), yield* Stream.toPull(bus.stream("plain"))]
    yield* Effect.all([slow, quick])
    let count = 0
    for (let sent = 0; sent < 100; sent++) {
      bus.from("/")("session.idle", { sessionID: "x".repeat(sent === 0 ? 5000 : 1) })
      count += [...(yield* quick)].join("").split("session.idle").length - 1
    }
    return { quick: count, slow: yield* Effect.flip(Effect.repeat(slow, { until: (rest) => rest.length > 0 })) }
  }).pipe(Effect.scoped, Effect.runPromise)
  expect(frames).toMatchObject({ quick: 100, slow: { _tag: "None" } })
})
