import { createServer } from "node:http"
import { gunzipSync } from "node:zlib"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import { expect, it, onTestFinished } from "vitest"
import manifest from "../package.json" with { type: "json" }
import { resolveConfig } from "../src/config.ts"
import { ignoredVariables, isForAnother, isSwitchedOff, makeOtlpSink } from "../src/index.ts"

const at = (seconds) => new Date(Date.UTC(2026, 0, 1, 0, 0, seconds)).toISOString()
const event = (via, second, type, fields = {}) => ({
  ...{ v: 1, id: `${via}-${second}-${type}`, type, agent: "claude", via, time: at(second), receivedAt: at(second) },
  ...{ session: "s1", origin: { host: "laptop", user: "dev" }, ...fields }
})
const bash = (id, result = {}) => ({
  tool: { id, name: "Bash", kind: "shell", input: { command: "make secret" }, ...result }
})
const usage = (key, output) => ({
  model: "claude-sonnet-5",
  usage: { scope: "response", key, input: 10, output, cacheRead: 100, cacheWrite: 5 }
})
const work = (via) => [
  event(via, 0, "prompt.submitted", { text: "secret wish", merge: { fingerprint: "p1" } }),
  event(via, 1, "tool.requested", bash("a")),
  event(via, 3, "tool.finished", bash("a", { outcome: "ok", output: "secret result" })),
  event(via, 4, "tool.requested", bash("b")),
  event(via, 5, "tool.finished", bash("b", { outcome: "failed", error: "secret error", exitCode: 2 })),
  event(via, 6, "message", { text: "secret answer", merge: { fingerprint: "m1" } }),
  event(via, 7, "turn.ended", { status: "ok" }),
  event(via, 20, "prompt.submitted", { text: "more", merge: { fingerprint: "p2" } }),
  event(via, 21, "tool.requested", bash("c")),
  event(via, 22, "turn.ended", { status: "failed" })
]
const live = [...work("hook"), event("stream", 6, "usage.reported", usage("r1", 3))]
const history = [
  ...work("history"),
  event("history", 6, "usage.reported", usage("r1", 70)),
  event("history", 21, "usage.reported", usage("r2", 30))
]

const flatten = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]))

/** A collector that reads JSON, and answers as told. */
const collector = async (answers = [], variables = {}) => {
  const requests = []
  const server = createServer(async (request, response) => {
    const bytes = Buffer.concat(await request.toArray())
    const text = (request.headers["content-encoding"] ? gunzipSync(bytes) : bytes).toString()
    requests.push({ path: request.url, headers: request.headers, text, resources: JSON.parse(text).resourceSpans })
    const [status, body = {}, headers] = (Array.isArray(answers) ? answers.shift() : answers(text)) ?? [
      200,
      { partialSuccess: {} }
    ]
    requests.at(-1).status = status
    if (status === 0) response.destroy()
    else response.writeHead(status, headers).end(JSON.stringify(body))
  })
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve))
  onTestFinished(() => void server.close())
  const endpoint = `http://127.0.0.1:${server.address().port}`
  const spans = () =>
    requests
      .filter(({ status }) => status === 200)
      .flatMap(({ resources }) => resources.flatMap(({ scopeSpans }) => scopeSpans[0].spans))
      .map((span) => ({ ...span, attributes: flatten(span.attributes) }))
  return { requests, spans, endpoint, env: { OTEL_EXPORTER_OTLP_PROTOCOL: "http/json", ...variables } }
}

const write = (options, ...batches) => {
  const sink = makeOtlpSink(options)
  return Effect.runPromise(Effect.forEach(batches, (batch) => Effect.merge(sink.write(batch))))
}

it("makes a trace of each turn, in the GenAI conventions and without content", async () => {
  const stub = await collector()
  expect(await write(stub, live)).toEqual([undefined])
  const [first, second, ok, failed, open, chat] = stub.spans()
  const nanos = (second) => `${Date.parse(at(second))}000000`
  expect(stub.requests[0].path).toBe("/v1/traces")
  expect(flatten(stub.requests[0].resources[0].resource.attributes)).toEqual({
    "service.name": "hookline",
    "host.name": "laptop",
    "user.name": "dev"
  })
  expect(first).toMatchObject({
    name: "invoke_agent claude",
    kind: 1,
    traceId: expect.stringMatching(/^[0-9a-f]{32}$/),
    spanId: expect.stringMatching(/^[0-9a-f]{16}$/),
    startTimeUnixNano: nanos(0),
    endTimeUnixNano: nanos(7),
    status: { code: 0 },
    attributes: {
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": "claude",
      "gen_ai.conversation.id": "s1"
    }
  })
  expect(first.parentSpanId).toBeUndefined()
  const inFirst = { traceId: first.traceId, parentSpanId: first.spanId }
  expect(ok).toMatchObject({
    ...inFirst,
    name: "execute_tool Bash",
    kind: 1,
    startTimeUnixNano: nanos(1),
    endTimeUnixNano: nanos(3),
    attributes: { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "Bash", "gen_ai.tool.call.id": "a" }
  })
  expect(failed).toMatchObject({ ...inFirst, status: { code: 2 }, attributes: { "error.type": "tool_failed" } })
  expect(chat).toMatchObject({
    ...inFirst,
    name: "chat claude-sonnet-5",
    kind: 3,
    attributes: { "gen_ai.provider.name": "anthropic" }
  })
  const tokens = [
    "input_tokens",
    "output_tokens",
    "cache_read.input_tokens",
    "cache_creation.input_tokens",
    "cache_write.input_tokens"
  ]
  expect(tokens.map((name) => Number(chat.attributes[`gen_ai.usage.${name}`]))).toEqual([115, 3, 100, 5, 5])
  expect(second.traceId).not.toBe(first.traceId)
  expect([second.status.code, open.parentSpanId, open.attributes["hookline.tool.outcome"]]).toEqual([
    2,
    second.spanId,
    "unknown"
  ])
  expect(stub.requests[0].text).not.toContain("secret")
})

it("sends no content for the agent's own variable, nor in a title that names a tool", async () => {
  const stub = await collector([], { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true" })
  const titled = { tool: { id: "t", name: "Find the secret", kind: "other", outcome: "ok" } }
  await write(stub, [...live, event("hook", 2, "tool.finished", titled)])
  expect(stub.spans().map(({ name }) => name)).toContain("execute_tool other")
  expect(stub.requests[0].text).not.toContain("secret")
})

it.each([
  [{}, { "x-key": "k" }],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "https://ours.invalid/" }, { "x-key": "k" }],
  [{ OTEL_EXPORTER_OTLP_ENDPOINT: "https://theirs.invalid" }, {}],
  [{ OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: "https://theirs.invalid/v1/metrics" }, {}],
  [{ OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, {}]
])("gives an endpoint no key that is meant for another collector: %j", (variables, headers) => {
  const env = { OTEL_EXPORTER_OTLP_HEADERS: "x-key=k", ...variables }
  expect(Effect.runSync(resolveConfig({ endpoint: "https://ours.invalid", env })).headers).toEqual(headers)
})

it("adds content on request, and keeps its ids", async () => {
  const [plain, full] = [await collector(), await collector()]
  await Promise.all([write(plain, live), write({ ...full, content: true }, live)])
  const [turn, , ok, failed] = full.spans()
  expect(JSON.parse(turn.attributes["gen_ai.input.messages"])).toEqual([
    { role: "user", parts: [{ type: "text", content: "secret wish" }] }
  ])
  expect(turn.attributes["gen_ai.output.messages"]).toContain("secret answer")
  expect(ok.attributes).toMatchObject({
    "gen_ai.tool.call.arguments": '{"command":"make secret"}',
    "gen_ai.tool.call.result": "secret result"
  })
  expect(failed.status.message).toBe("secret error")
  expect(full.spans().map(({ spanId }) => spanId)).toEqual(plain.spans().map(({ spanId }) => spanId))
})

it.each([1, 2, 3, 7, 100])("sends each thing once when three routes report it in batches of %i", async (size) => {
  for (const events of [
    [...live, ...history],
    [...history, ...live]
  ]) {
    const stub = await collector()
    await write(stub, ...Arr.chunksOf(events, size))
    const named = (start) => stub.spans().filter(({ name }) => name.startsWith(start))
    const sum = (name) =>
      named("chat").reduce((total, { attributes }) => total + Number(attributes[`gen_ai.usage.${name}`]), 0)
    expect([
      named("invoke_agent").length,
      named("execute_tool").length,
      sum("input_tokens"),
      sum("output_tokens")
    ]).toEqual([2, 3, 230, 100])
    const roots = named("invoke_agent").map(({ spanId }) => spanId)
    expect(stub.spans().filter(({ parentSpanId }) => parentSpanId && !roots.includes(parentSpanId))).toEqual([])
    expect(new Set(stub.spans().map(({ spanId }) => spanId)).size).toBe(stub.spans().length)
  }
})

it("makes turns of an agent that reports no prompts", async () => {
  const stub = await collector()
  await write(
    stub,
    work("hook").filter(({ type }) => type !== "prompt.submitted")
  )
  expect(Object.values(Arr.groupBy(stub.spans(), ({ traceId }) => traceId)).map(({ length }) => length)).toEqual([3, 2])
})

it.each([
  [
    [200, { partialSuccess: { rejectedSpans: "2", errorMessage: "too old" } }],
    { refused: 2, reason: expect.stringContaining("too old") }
  ],
  [
    [401, { code: 16, message: "Unknown key" }],
    { needsAttention: true, message: expect.stringContaining("401: Unknown key.") }
  ],
  [
    [403, { error: { message: "Plan expired" } }],
    { needsAttention: true, message: expect.stringContaining("Plan expired") }
  ],
  [[404], { needsAttention: true }],
  [[415], { needsAttention: true }],
  [[302, "", { location: "/login" }], { needsAttention: true, message: expect.stringContaining("redirect") }],
  [[200, "<h1>Sign in</h1>", { "content-type": "text/html" }], { needsAttention: true }],
  [[408], { _tag: "SinkError", needsAttention: false }],
  [[500], { _tag: "SinkError", needsAttention: false }],
  [[429, {}, { "retry-after": "3" }], { _tag: "SinkError", retryAfterMs: 3000 }],
  [[503, {}, { "retry-after": "Thu, 01 Jan 2015 00:00:00 GMT" }], { _tag: "SinkError", retryAfterMs: 0 }],
  [[502], { _tag: "SinkError" }],
  [[504], { _tag: "SinkError" }],
  [[0], { _tag: "SinkError" }]
])("follows the retry rules for %j", async (answer, expected) => {
  expect(await write(await collector([answer]), live)).toMatchObject([expected])
})

it("splits a request that is too large, and sends each span once", async () => {
  const stub = await collector((text) => (text.match(/"spanId"/g).length > 2 ? [413] : undefined))
  expect(await write(stub, live)).toEqual([undefined])
  expect([stub.spans().length, new Set(stub.spans().map(({ spanId }) => spanId)).size]).toEqual([6, 6])
})

it("sends no span while one of them can never fit, so that retries repeat none", async () => {
  const stub = await collector((text) => (text.length > 5000 ? [413] : undefined))
  const batch = live.map((one) => (one.tool?.error ? { ...one, tool: { ...one.tool, error: "x ".repeat(5000) } } : one))
  expect(await write({ ...stub, content: true }, batch)).toMatchObject([{ needsAttention: true }])
  expect(stub.spans()).toEqual([])
})

it("passes over a span that draws a 400, but not where every request does", async () => {
  const picky = await collector((text) => (text.includes("tool_failed") ? [400, { message: "Bad span" }] : undefined))
  expect(await write(picky, live)).toEqual([{ refused: 1, reason: "The collector answered 400: Bad span." }])
  expect(picky.spans()).toHaveLength(5)
  expect(await write(await collector(() => [400, { message: "No key" }]), live)).toMatchObject([
    { needsAttention: true }
  ])
})

it("never repeats a key that the collector quotes", async () => {
  const stub = await collector([[401, { message: "No such key: open-sesame" }]])
  const [{ message }] = await write({ ...stub, headers: { authorization: "Bearer open-sesame" } }, live)
  expect(message).toContain("No such key: [REDACTED]")
})

it("sends the same spans again after a failure, and takes a warning for success", async () => {
  const stub = await collector([[503], [200, { partialSuccess: { errorMessage: "deprecated" } }]])
  expect(await write(stub, live, live)).toMatchObject([{ _tag: "SinkError" }, undefined])
  expect(stub.requests[1].text).toBe(stub.requests[0].text)
})

it("reads the standard variables", async () => {
  const stub = await collector([], {
    OTEL_EXPORTER_OTLP_HEADERS: "ignored=1",
    OTEL_EXPORTER_OTLP_TRACES_HEADERS: "x-key=a%20b%3D, x-team=web",
    OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
    OTEL_SERVICE_NAME: "agents",
    OTEL_RESOURCE_ATTRIBUTES: "service.name=other,team=web",
    OTEL_BSP_MAX_EXPORT_BATCH_SIZE: "4",
    OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT: "6"
  })
  await write({ env: { ...stub.env, OTEL_EXPORTER_OTLP_ENDPOINT: `${stub.endpoint}/otlp/` } }, live)
  await write({ env: { ...stub.env, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${stub.endpoint}/as-is` } }, live)
  expect(stub.requests.map(({ path }) => path)).toEqual(["/otlp/v1/traces", "/otlp/v1/traces", "/as-is", "/as-is"])
  const [{ headers, resources }] = stub.requests
  expect([headers["x-key"], headers["x-team"], headers.ignored, headers["content-encoding"]]).toEqual([
    "a b=",
    "web",
    undefined,
    "gzip"
  ])
  expect(flatten(resources[0].resource.attributes)).toMatchObject({ "service.name": "agents", team: "web" })
  expect(stub.spans()[0].attributes["gen_ai.operation.name"]).toBe("invoke")
})

it("reads a word in any case, and with space around it", async () => {
  const stub = await collector([], {
    OTEL_EXPORTER_OTLP_PROTOCOL: " HTTP/Json ",
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: " ",
    OTEL_EXPORTER_OTLP_TRACES_COMPRESSION: "GZIP\r"
  })
  await write(stub, live)
  expect(stub.requests[0].headers).toMatchObject({ "content-type": "application/json", "content-encoding": "gzip" })
  expect(isForAnother({ ...stub, env: { OTEL_EXPORTER_OTLP_PROTOCOL: " gRPC" } })).toBe(true)
  for (const env of [{ OTEL_SDK_DISABLED: " True " }, { OTEL_TRACES_EXPORTER: "NONE " }])
    expect([isSwitchedOff({ env }), ignoredVariables({ env })]).toEqual([true, []])
  expect(ignoredVariables({ env: { ...stub.env, OTEL_TRACES_EXPORTER: "console, OTLP" } })).toEqual([])
})

it.each([
  ["OTEL_SDK_DISABLED", "1", "true or false"],
  ["OTEL_TRACES_EXPORTER", "off", "otlp or none"],
  ["OTEL_EXPORTER_OTLP_TRACES_COMPRESSION", "zstd", "gzip or none"],
  ["OTEL_EXPORTER_OTLP_TIMEOUT", "10s", "a positive number"]
])("tells of %s=%s", (name, value, wanted) =>
  expect(ignoredVariables({ env: { [name]: value } })).toEqual([`${name} is ignored, since it is not ${wanted}.`])
)

it("names itself and its version, after any product of the user's", async () => {
  const stub = await collector()
  await write(stub, live)
  await write({ ...stub, headers: { "User-Agent": "acme/2" } }, live)
  const own = `hookline/${manifest.version} (OTLP exporter; JavaScript)`
  expect(stub.requests.map(({ headers }) => headers["user-agent"])).toEqual([own, `acme/2 ${own}`])
})

it.each([
  [{ endpoint: "http://collector.invalid", headers: { "x-key": "k" }, env: {} }, "otlp.allow_http"],
  [{ endpoint: "collector.invalid:4318", env: {} }, "http or https"],
  [{ endpoint: "http://key@collector.invalid", env: {} }, "otlp.allow_http"],
  [{ env: { OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" } }, "gRPC"]
])("sends nothing with %j", async (options, fix) => {
  expect(await write(options, live)).toMatchObject([{ needsAttention: true, message: expect.stringContaining(fix) }])
})
