import { compact, type Origin } from "@hookline/core"
import type { ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer"
import type { OtlpConfig } from "./config.ts"
import type { Attributes, Span } from "./spans.ts"

type ReadableSpan = Parameters<typeof ProtobufTraceSerializer.serializeRequest>[0][number]

/** The API's numbers, which are not those on the wire. */
const kinds = { internal: 0, client: 2 } as const
const statuses = { unset: 0, error: 2 } as const
const sampled = 1

const hrTime = (millis: number): [number, number] => {
  const whole = Math.max(0, Math.round(millis))
  return [Math.floor(whole / 1000), (whole % 1000) * 1e6]
}

const resourceOf = ({ resource }: OtlpConfig, origin: Origin = {}): ReadableSpan["resource"] => {
  const { host, user, machine, ciRun } = origin
  const own = { "host.name": host, "user.name": user, "hookline.machine": machine, "cicd.pipeline.run.id": ciRun }
  const attributes = compact({ ...own, ...resource })
  const self: ReadableSpan["resource"] = {
    attributes,
    merge: () => self,
    getRawAttributes: () => Object.entries(attributes)
  }
  return self
}

/** Spans as OpenTelemetry's serialisers take them, without their content unless it is wanted. */
export const toReadable = (spans: ReadonlyArray<Span>, config: OtlpConfig): Array<ReadableSpan> => {
  const resources = new Map<string, ReadableSpan["resource"]>()
  // Half a surrogate pair is not UTF-8, and a receiver would refuse the whole request for it.
  const clean = (text: string) => text.slice(0, config.longestValue).replace(/\p{Surrogate}/gu, "\uFFFD")
  const cleaned = (attributes: Attributes) =>
    Object.fromEntries(
      Object.entries(compact(attributes)).map(([key, value]) => [key, typeof value === "string" ? clean(value) : value])
    )
  return spans.map(
    ({ traceId, spanId, parentSpanId, name, kind, start, end, attributes, content, failure, origin }) => {
      const key = JSON.stringify({ ...origin, repo: undefined })
      const resource = resources.get(key) ?? resourceOf(config, origin)
      resources.set(key, resource)
      const message = config.content && failure?.message ? { message: clean(failure.message) } : {}
      return {
        name: name.replace(/\p{Surrogate}/gu, "\uFFFD"),
        kind: kinds[kind],
        spanContext: () => ({ traceId, spanId, traceFlags: sampled }),
        ...(parentSpanId && { parentSpanContext: { traceId, spanId: parentSpanId, traceFlags: sampled } }),
        startTime: hrTime(start),
        endTime: hrTime(Math.max(start, end)),
        duration: hrTime(end - start),
        status: failure ? { code: statuses.error, ...message } : { code: statuses.unset },
        attributes: cleaned({ ...attributes, ...(config.content && content), "error.type": failure?.type }),
        resource,
        instrumentationScope: { name: "hookline" },
        ended: true,
        links: [],
        events: [],
        droppedAttributesCount: 0,
        droppedEventsCount: 0,
        droppedLinksCount: 0
      }
    }
  )
}
