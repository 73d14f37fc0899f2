import { expect, it, vi } from "vitest"
import { request } from "../src/api/client.ts"
import { follow } from "../src/api/follow.ts"

vi.mock("../src/api/client.ts", () => ({
  ApiError: class extends Error {},
  isFinal: () => false,
  urlOf: (path, { after }) => `${path}?after=${after}`,
  request: vi.fn()
}))

const answerIn = (...pieces) => new Response(ReadableStream.from(pieces.map((piece) => Buffer.from(piece))))

it("goes on after a break from the last whole frame, also from one without an event", async () => {
  vi.mocked(request)
    .mockResolvedValueOnce(answerIn("retry: 1000\nid: 4\n\n"))
    .mockResolvedValueOnce(answerIn('id: 5\ndata: {"n"', ":5}\n\n: alive\n\nid: 6\ndata: {"))
    .mockResolvedValue(answerIn('id: 6\ndata: {"n":6}\n\n'))
  const seen = []
  const stop = follow("/v1/events", { after: "-200" }, (events) => seen.push(...events), vi.fn())
  await expect.poll(() => seen, { timeout: 10_000 }).toEqual([{ n: 5 }, { n: 6 }])
  stop()
  const asked = vi.mocked(request).mock.calls.map(([url]) => url.split("=")[1])
  expect(asked.slice(0, 3)).toEqual(["-200", "4", "5"])
})
