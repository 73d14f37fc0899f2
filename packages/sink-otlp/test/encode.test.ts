import * as Either from "effect/Either"
import { expect, it } from "vitest"
import { resolveConfig, tracesUrl } from "../src/config.ts"
import { toReadable } from "../src/encode.ts"

const configOf = (env) => Either.getOrThrow(resolveConfig({ env }))

it("sends no value for which a collector would refuse the whole request", () => {
  const span = { name: "a", start: -1e21, end: 1e21, attributes: { code: -1e21 }, origin: { user: "a\ud800" } }
  const [{ startTime, endTime, attributes, resource }] = toReadable([span], configOf({}))
  expect([startTime, endTime[0], attributes.code]).toEqual([[0, 0], 9_223_372_036, Number.MIN_SAFE_INTEGER])
  expect(resource.attributes["user.name"]).toBe("a\uFFFD")
})

it("takes a very long timeout as the longest that a timer can wait", () => {
  expect(configOf({ OTEL_EXPORTER_OTLP_TIMEOUT: "1e999" }).timeoutMs).toBe(2 ** 31 - 1)
})

it("reads very long variables", () => {
  const long = "/".repeat(1_000_000)
  expect(configOf({ OTEL_RESOURCE_ATTRIBUTES: `${long},a=b` }).resource.a).toBe("b")
  expect(tracesUrl({ endpoint: `http://localhost${long}a/v1/traces/` }).slice(-12)).toBe("/a/v1/traces")
})
