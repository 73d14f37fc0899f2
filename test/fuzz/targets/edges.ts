// What the relay, the exporter, the page and the terminal read and write. No address here is ever connected to.
import { deepStrictEqual, equal, ok } from "node:assert/strict"
import { JsonTraceSerializer, ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { vi } from "vitest"
import { callColumns } from "../../../apps/cli/src/output/calls.ts"
import { renderConversation } from "../../../apps/cli/src/output/conversation.ts"
import { csvRows } from "../../../apps/cli/src/output/csv.ts"
import { table } from "../../../apps/cli/src/output/table.ts"
import { inert, oneLine, toJson, truncate } from "../../../apps/cli/src/output/text.ts"
import { makeHostCheck } from "../../../apps/relay/src/access/hosts.ts"
import { tokenIn } from "../../../apps/relay/src/access/roles.ts"
import { plain, subjectOf } from "../../../apps/web/src/format.ts"
import { extendFeed } from "../../../apps/web/src/record/feed.ts"
import { textsOf } from "../../../apps/web/src/record/find.ts"
import { resultBeside } from "../../../apps/web/src/record/refusal.ts"
import { drawMarkdown } from "../../../apps/web/src/ui/markdown.tsx"
import { blocksOf, checkParts } from "../../../packages/chat/src/prompts.ts"
import { Prompt } from "../../../packages/chat/src/wire.ts"
import { describeCall } from "../../../packages/core/src/derive.ts"
import { deriveSession, entriesOf } from "../../../packages/core/src/index.ts"
import { parseJson } from "../../../packages/core/src/support.ts"
import { filters } from "../../../packages/record/src/queries/parameters.ts"
import { parseBatch } from "../../../packages/record/src/write/batch.ts"
import { diffsOf } from "../../../packages/share/src/diffs.ts"
import { resolveConfig } from "../../../packages/sink-otlp/src/config.ts"
import { toReadable } from "../../../packages/sink-otlp/src/encode.ts"
import { spansAdded } from "../../../packages/sink-otlp/src/spans.ts"
import { ndjson } from "../../support/events.js"
import type { Target } from "../harness.ts"
import { mutateBytes, mutateRecords, mutateText, mutateValue, twist } from "../mutate.ts"
import { assertInert, assertUsable } from "../properties.ts"
import { sandbox, strangeEvents } from "../samples.ts"

const location = { hash: "" }
vi.stubGlobal("location", location)
vi.stubGlobal("addEventListener", () => {})
vi.stubGlobal("scrollY", 0)
vi.stubGlobal("history", {
  pushState: (_state, _title, hash) => Object.assign(location, { hash }),
  replaceState: () => {}
})
const { go, href, route } = await import("../../../apps/web/src/route.ts")

const refusal = makeHostCheck({})
const variables = {
  OTEL_EXPORTER_OTLP_ENDPOINT: "http://localhost:4318/",
  OTEL_EXPORTER_OTLP_HEADERS: "a=b%20c,d=e",
  OTEL_EXPORTER_OTLP_TIMEOUT: "100",
  OTEL_RESOURCE_ATTRIBUTES: "service.name=a,b=c",
  OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT: "20"
}
const prompt = {
  parts: [
    { type: "text", text: "Hi" },
    { type: "file", mime: "text/plain", url: "data:text/plain;base64,aGk=" },
    { type: "file", mime: "text/plain", filename: "a", url: "file:///nowhere/a%20b" }
  ],
  messageID: "msg_1"
}
const patches = [
  "*** Begin Patch\n*** Update File: a\n@@ b\n-c\n+d\n*** End Patch",
  "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-c\n+d\n"
]
const markdown =
  "# A\n\n- [x] *b* **c** `d` [e](f) ![g](h) <i>&amp;\n\n> j\n\n| k | l |\n| - | - |\n| m | n |\n\n```\no\n```\n"

export const edgeTargets: Array<Target> = [
  {
    name: "relay: batches",
    runs: 15,
    make: (random) =>
      random.oneIn(2)
        ? mutateBytes(random, ndjson(strangeEvents(random)))
        : Buffer.from(ndjson(mutateRecords(random, strangeEvents(random).slice(0, 3)))),
    check: (body) =>
      Either.map(Effect.runSync(Effect.either(parseBatch(body))), (slices) => assertUsable(slices.flat()))
  },
  {
    name: "record: filters",
    make: (random) =>
      Object.fromEntries(
        [random.pick(Object.entries({ since: "7d", kind: "shell", limit: "10" }))].map(([key, value]) => [
          key,
          twist(random, value)
        ])
      ),
    check: (query) =>
      Either.map(Schema.decodeUnknownEither(Schema.Struct(filters))(query), ({ limit = "0" }) =>
        ok(Number.isSafeInteger(Number(limit)) && Number(limit) >= 0)
      )
  },
  {
    name: "relay: Host, Origin and Authorization",
    make: (random) => ({
      host: random.oneIn(2) ? "localhost:80" : mutateText(random, random.pick(["localhost:80", "[::1]:80"])),
      origin: mutateText(random, "http://localhost:80"),
      authorization: mutateText(random, random.pick(["Bearer abc", "Basic OmFiYw=="]))
    }),
    check: (headers) => {
      if (!refusal(headers)) equal(new URL(headers.origin).host, new URL(`http://${headers.host}`).host)
      ok(tokenIn(headers.authorization) !== "")
    }
  },
  {
    name: "chat: prompts",
    make: (random) => ({
      ...prompt,
      parts: random.oneIn(2) ? mutateValue(random, prompt.parts) : [twist(random, random.pick(prompt.parts))]
    }),
    check: async (body) => {
      const { parts } = Either.getOrElse(
        Either.flatMap(parseJson(JSON.stringify(body)), Schema.decodeUnknownEither(Prompt)),
        () => prompt
      )
      await sandbox.run(Effect.either(Effect.map(checkParts(parts, [sandbox.project], { agent: "any" }), blocksOf)))
    }
  },
  {
    name: "OTLP: variables",
    make: (random) => {
      const name = random.pick(Object.keys(variables))
      return { ...variables, [name]: twist(random, variables[name]) }
    },
    check: (env) =>
      Either.map(resolveConfig({ env }), ({ timeoutMs, batchSize }) =>
        ok(timeoutMs >= 1 && timeoutMs < 2 ** 31 && batchSize >= 1)
      )
  },
  {
    name: "OTLP: spans of any valid events can be sent",
    weight: 2,
    make: strangeEvents,
    check: (events) => {
      const config = Either.getOrThrow(resolveConfig({ env: {}, content: true }))
      const spans = toReadable(spansAdded(events.slice(0, 5), events.slice(5)), config)
      ProtobufTraceSerializer.serializeRequest(spans)
      JSON.parse(Buffer.from(JsonTraceSerializer.serializeRequest(spans)).toString(), (key, value) => {
        // A receiver refuses a whole request for any of these.
        if (typeof value === "string") ok(value.isWellFormed(), `${key} is not Unicode`)
        if (key.endsWith("UnixNano")) ok(/^\d+$/.test(value) && BigInt(value) < 2n ** 64n, `${key} is ${value}`)
        if (key === "intValue") ok(Math.abs(value) < 2 ** 63, `${key} is ${value}`)
        if (key === "doubleValue") ok(Number.isFinite(value), `${key} is ${value}`)
        return value
      })
    }
  },
  {
    name: "page: patches and edits",
    make: (random) =>
      random.oneIn(2)
        ? mutateText(random, random.pick(patches))
        : mutateValue(random, { edits: [{ old_string: "a\nb", new_string: "a\nc" }] }),
    check: (input) => {
      const tool = { kind: "edit", input, paths: ["a"] }
      return [diffsOf(tool), typeof input === "string" && diffsOf(tool, [{ path: "a", patch: input }])]
    }
  },
  { name: "page: Markdown", runs: 20, make: (random) => mutateText(random, markdown), check: drawMarkdown },
  {
    name: "page: an address gives back its id",
    make: (random) => [mutateText(random, "#/sessions/a%20b?source=c"), mutateText(random, "a/b?c").toWellFormed()],
    check: ([address, id]) => {
      go(address)
      go(href("sessions", { tool: id }, id))
      deepStrictEqual([route.value.id ?? "", route.value.params.tool ?? ""], [id, id])
    }
  },
  {
    name: "page: timelines of any valid events",
    make: strangeEvents,
    check: (events) => {
      const entries = entriesOf(deriveSession(events))
      extendFeed([], { isWhole: true, sessions: [{ key: 1, entries, ids: entries.map(({ id }) => id) }] })
      for (const entry of entries) {
        const { tool, cwd, decision, text = "" } = entry
        for (const each of [text, ...textsOf(entry)]) plain(each ?? "")
        if (!tool) continue
        subjectOf(tool, cwd)
        resultBeside(tool, decision)
      }
    }
  },
  {
    name: "terminal: text",
    make: (random) => mutateText(random, "\x1b[31mred\x1b]8;;a\x07 漢字 😀\r\n"),
    check: (text) => {
      assertInert(inert(text) + truncate(oneLine(text), 20) + toJson(text))
      equal(JSON.parse(toJson(text)), text)
    }
  },
  {
    name: "terminal and CSV: any valid events",
    runs: 20,
    make: strangeEvents,
    check: (events) =>
      assertInert(
        renderConversation(events) +
          csvRows(events) +
          table(deriveSession(events).calls.map(describeCall), Object.values(callColumns))
      )
  }
]
