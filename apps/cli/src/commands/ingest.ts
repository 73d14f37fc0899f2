import { createReadStream } from "node:fs"
import * as Args from "@effect/cli/Args"
import {
  batch,
  captureEvents,
  exportFormat,
  FileError,
  hashOf,
  hookFormat,
  messageOf,
  type PayloadError,
  Registry,
  readFormats
} from "@hookline/core"
import { keepAside, loadSettings, makeAddOrigin, type Settings } from "@hookline/hook-runtime"
import { Store } from "@hookline/store"
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { type CliCommand, defineCommand } from "../command.ts"
import { Failure, UsageError } from "../errors.ts"
import { jsonFlag, pluginNamed, textFlag } from "../flags.ts"
import { plural } from "../output/format.ts"
import { printJson, say } from "../output/print.ts"
import { withRecord } from "../record.ts"

/** Enough to find the fault. Further bad records are kept aside without a line each. */
const namedLimit = 100

const bytesOf = (file: string | undefined): Stream.Stream<Uint8Array, FileError> =>
  Stream.suspend(() =>
    Stream.fromAsyncIterable<Uint8Array, FileError>(
      file === undefined ? process.stdin : createReadStream(file, { highWaterMark: 1024 * 1024 }),
      (cause) => new FileError({ path: file ?? "stdin", reason: `cannot be read (${messageOf(cause)})`, cause })
    )
  )

const refuse = (
  { message, text = "" }: PayloadError,
  agent: string | undefined,
  settings: Settings,
  isNamed: boolean
) =>
  Effect.gen(function* () {
    if (isNamed) yield* say(`${message}.`)
    const receivedAt = new Date().toISOString()
    yield* keepAside({ receipt: hashOf(agent, text), receivedAt, agent, reason: message, text }, settings)
  })

export const ingest: CliCommand = defineCommand(
  {
    name: "ingest",
    summary: "Record hook payloads or an export, from a file or stdin",
    details: "A bad line is named and kept aside, the good ones are recorded, and the exit code is 1.",
    examples: [
      `echo '{"tool_name":"edit_file","cwd":"/tmp","conversation_id":"conv-1"}' | hookline ingest --source cursor`,
      "hookline ingest events.ndjson"
    ]
  },
  {
    file: Args.text({ name: "file" }).pipe(Args.withDescription("JSON or NDJSON; stdin if absent or -"), Args.optional),
    source: textFlag("source", "ID", "The agent that sent the payloads"),
    event: textFlag("event", "NAME", "The native event, for payloads that do not name it"),
    json: jsonFlag
  },
  ({ source, event, json, ...input }) =>
    Effect.gen(function* () {
      const file = Option.getOrUndefined(Option.filter(input.file, (name) => name !== "-"))
      if (file === undefined && process.stdin.isTTY) {
        return yield* new UsageError({ message: "Name a file, or pipe JSON in. See `hookline ingest --help`." })
      }
      const { plugins, translators } = yield* Registry
      const named = source === undefined ? plugins : [yield* pluginNamed(source)]
      const formats = [exportFormat, ...named.flatMap((plugin) => plugin.source?.formats ?? [])]
      const settings = yield* loadSettings
      const addOrigin = yield* makeAddOrigin
      const store = yield* Store
      const counts = { read: 0, recorded: 0, unreadable: 0 }
      yield* readFormats(bytesOf(file), [...formats, hookFormat(translators, source)], { event }).pipe(
        batch({ size: 1000 }),
        Stream.runForEach((readings) =>
          Effect.gen(function* () {
            const [problems, events] = Arr.separate(readings)
            counts.read += events.length
            counts.recorded += yield* store.append(captureEvents(settings)(yield* addOrigin(events, process.env)))
            for (const problem of problems) yield* refuse(problem, source, settings, ++counts.unreadable <= namedLimit)
          })
        )
      )
      yield* store.refresh
      const left = counts.read - counts.recorded
      const summary = `Recorded ${plural(counts.recorded, "event")}${left > 0 ? `; ${left} already known or not tracked` : ""}.`
      yield* json ? printJson(counts) : say(counts.read + counts.unreadable === 0 ? "The input was empty." : summary)
      if (counts.unreadable > 0)
        return yield* new Failure({ message: `${plural(counts.unreadable, "bad record")} kept aside.` })
    }).pipe(withRecord)
)
