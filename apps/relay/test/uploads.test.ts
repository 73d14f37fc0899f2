import { PassThrough } from "node:stream"
import { setImmediate as turn } from "node:timers/promises"
import { gzipSync } from "node:zlib"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import { Effect, Exit, Fiber, Scope, TestClock, TestContext } from "effect"
import { expect, it } from "vitest"
import { Caller } from "../src/access/roles.ts"
import { makeShare } from "../src/access/shares.ts"
import { readBody } from "../src/http/body.ts"

const reading = (source, headers = {}, take = undefined) =>
  Effect.provideService(readBody(10_000_000, take), HttpServerRequest, { source, headers }).pipe(
    Effect.match({ onSuccess: ({ length }) => length, onFailure: ({ _tag }) => _tag })
  )

it.each([
  ["stalls", 0, "TooSlow"],
  ["trickles", 10, "TooSlow"],
  ["comes over a slow line", 100, 12_000]
])("ends a body that %s, at %i bytes a second, with %s", async (_, pace, outcome) => {
  const source = new PassThrough()
  const upload = Effect.gen(function* () {
    const read = yield* Effect.fork(reading(source))
    for (let step = 0; step < 12; step++) {
      source.write(Buffer.alloc(10 * pace))
      yield* Effect.promise(() => turn())
      yield* TestClock.adjust("10 seconds")
    }
    source.end()
    return yield* Fiber.join(read)
  })
  expect(await Effect.runPromise(Effect.provide(upload, TestContext.TestContext))).toBe(outcome)
})

const shareOf = (bounds) => {
  const share = makeShare(bounds, (count) => `${count} things`)
  return (name, scope = Effect.runSync(Scope.make())) =>
    Effect.runSync(Scope.extend(Effect.provideService(share, Caller, { name }), scope))
}

it("counts what a body inflates to against its token's share, as it inflates", async () => {
  const open = shareOf({ each: 1_000_000, all: 9_000_000, assured: 0 })
  const read = (name, size) =>
    Effect.runPromise(
      reading(new PassThrough().end(gzipSync(Buffer.alloc(size))), { "content-encoding": "gzip" }, open(name))
    )
  expect([await read("a", 600_000), await read("a", 600_000), await read("b", 600_000)]).toEqual([
    600_000,
    "Overloaded",
    600_000
  ])
})

it("assures a token of a little while others hold all, and gives back what a request took", () => {
  const [open, scope] = [shareOf({ each: 4, all: 8, assured: 1 }), Effect.runSync(Scope.make())]
  expect([open("a", scope)(4), open("b")(4), open("c")(1)]).toEqual([undefined, undefined, undefined])
  expect(open("b")(1)?.message).toContain('The token "b" has reached its limit of 4 things')
  expect(open("c")(1)?.message).toContain("The relay has reached its limit of 8 things")
  Effect.runSync(Scope.close(scope, Exit.void))
  expect(open("c")(3)).toBeUndefined()
})
