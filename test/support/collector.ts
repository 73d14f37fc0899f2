import { expect } from "vitest"
import { serve } from "./traces.ts"

const tokensIn = (spans, name) =>
  spans.reduce((sum, { attributes }) => sum + Number(attributes[`gen_ai.usage.${name}_tokens`] ?? 0), 0)

/** A collector on loopback for the running test, which reads JSON. */
export const useCollector = async () => {
  const { url, requests } = await serve(() => [200, "{}"])
  const spans = (operation = "") =>
    requests
      .flatMap(({ body }) => JSON.parse(body).resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans[0].spans)
      .filter(({ name }) => name.startsWith(operation))
      .map((span) => ({
        ...span,
        attributes: Object.fromEntries(span.attributes.map(({ key, value }) => [key, Object.values(value)[0]]))
      }))
  /** Each span came once, has its parent, and together they give the store's figures. */
  const expectToHave = ({ calls, input, output, cacheRead, cacheWrite }) => {
    const all = spans()
    const ids = new Set(all.map(({ traceId, spanId }) => traceId + spanId))
    expect(ids.size).toBe(all.length)
    expect(all.filter(({ traceId, parentSpanId }) => parentSpanId && !ids.has(traceId + parentSpanId))).toEqual([])
    expect([
      spans("execute_tool").length,
      ...["input", "output", "cache_read.input"].map((name) => tokensIn(all, name))
    ]).toEqual([calls, input + cacheRead + cacheWrite, output, cacheRead])
  }
  return { url, env: { OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" }, spans, expectToHave }
}
