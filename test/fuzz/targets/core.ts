import { deepStrictEqual, equal, ok } from "node:assert/strict"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import { parsePayload, patchPaths, textOf } from "../../../packages/core/src/adapter.ts"
import { deriveSession, describeTool } from "../../../packages/core/src/index.ts"
import { readRecords } from "../../../packages/core/src/input/records.ts"
import { ownerMark } from "../../../packages/core/src/install/command.ts"
import {
  installedCommands,
  installedContents,
  uninstalledContents
} from "../../../packages/core/src/install/contents.ts"
import { redactBrokenJson, redactText } from "../../../packages/core/src/redact.ts"
import { retryAfterMs } from "../../../packages/core/src/support.ts"
import { encodeHeader, encodeTrailer } from "../../../packages/hook-runtime/src/spool/encode.ts"
import { Verdict } from "../../../packages/hook-runtime/src/spool/read.ts"
import { decodeSpoolRecord } from "../../../packages/hook-runtime/src/spool/record.ts"
import { remoteIn } from "../../../packages/hook-runtime/src/spool/repository.ts"
import { parseDuration, parseTime } from "../../../packages/record/src/time/time.ts"
import { ordinary, places, plant } from "../../support/secrets.ts"
import type { Target } from "../harness.ts"
import { mutateBytes, mutateText, mutateValue } from "../mutate.ts"
import { assertUsable } from "../properties.ts"
import { agents, filesIn, strangeEvents } from "../samples.ts"

const decodeVerdict = Schema.decodeUnknownOption(Schema.parseJson(Verdict))

const payloads = agents.flatMap(({ envelopes }) => envelopes.map(({ payload }) => payload))
const settings = agents.flatMap(({ fixtures }) => filesIn(fixtures, /^settings\/.*json$/).map(({ text }) => text))
const patch = "*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n@@\n-a\n+b\n*** Delete File: c\n*** End Patch"
const secrets = [
  `export API_TOKEN=${"a1B2".repeat(6)} && curl -u me:pa55word -H 'Authorization: Bearer ${"x9Y".repeat(9)}'`,
  `{"password": "made-up-1", "url": "postgres://me:made-up-2@db/x?sig=${"Zz1".repeat(9)}"}`,
  `-----BEGIN PRIVATE KEY-----\n${"QUJD".repeat(16)}\n-----END PRIVATE KEY-----\nghp_${"a1B2".repeat(9)} --password made-up-3`
]

const recordsOf = (...pieces: Array<Uint8Array>) =>
  Chunk.toArray(Effect.runSync(Stream.runCollect(readRecords(Stream.make(...pieces))))).map(
    Either.mapLeft(({ message }) => message)
  )

export const coreTargets: Array<Target> = [
  {
    name: "JSON payloads",
    make: (random) => mutateBytes(random, JSON.stringify(random.pick(payloads))),
    check: (bytes) => Either.map(parsePayload(bytes), JSON.stringify)
  },
  {
    name: "records are the same wherever their bytes are cut",
    make: (random) => {
      const text = random.some(4, () => JSON.stringify(random.pick(payloads), null, random.pick([0, 2]))).join("\n")
      const bytes = mutateBytes(random, text)
      return { bytes, cut: random.below(random.pick([4, bytes.length])) }
    },
    check: ({ bytes, cut }) => deepStrictEqual(recordsOf(bytes.subarray(0, cut), bytes.subarray(cut)), recordsOf(bytes))
  },
  {
    name: "install, then uninstall, gives a settings file's bytes back",
    weight: 2,
    make: (random) => {
      const text = random.pick(settings)
      const bytes = random.oneIn(2)
        ? mutateBytes(random, text)
        : Buffer.from(
            JSON.stringify(
              mutateValue(random, JSON.parse(text.replace(/\/\/ .*/g, "").replace(/,(?=\s*[\]}])/g, ""))),
              null,
              random.pick([0, 2])
            )
          )
      return { bytes, format: random.pick(["json", "jsonc"]) }
    },
    check: ({ bytes, format }) => {
      const [file, command] = [{ path: "settings.json", format, defaults: { version: 1 } }, `hook ${ownerMark}`]
      const edit = {
        file,
        entries: ["PreToolUse", "Novel"].map((name) => ({ at: ["hooks", name], value: { command } }))
      }
      const installed = Either.getOrUndefined(installedContents(edit, bytes))
      if (!installed) return
      deepStrictEqual(Either.getOrThrow(installedCommands(file, installed)), [command, command])
      ok(
        Buffer.from(installed).equals(Either.getOrThrow(installedContents(edit, installed))),
        "A second install changed it"
      )
      ok(bytes.equals(Either.getOrThrow(uninstalledContents(file, installed, bytes))), "Uninstalling left other bytes")
    }
  },
  {
    name: "patch paths and tool inputs",
    make: (random) => [
      mutateText(random, patch),
      mutateValue(random, { paths: ["a"], content: [{ text: patch }] }),
      mutateText(random, "/c:/a")
    ],
    check: ([text, input, cwd]) => {
      for (const path of patchPaths(text)) ok(text.includes(path))
      for (const one of [text, input]) describeTool({ name: "edit", kind: "edit", input: one, cwd })
      textOf(input)
    }
  },
  {
    name: "redacting again changes nothing",
    weight: 2,
    make: (random) =>
      mutateText(random, random.oneIn(2) ? random.pick(secrets) : plant(random.pick([...places, ...ordinary]))),
    check: (text) => {
      const once = redactText(text)
      equal(redactText(once), once)
      redactBrokenJson(text)
    }
  },
  {
    name: "any valid events can be derived, and in any order give the same counts",
    weight: 2,
    make: strangeEvents,
    check: (events) => {
      assertUsable(events)
      const distinct = [...new Map(events.map((event) => [event.id, event])).values()]
      const counts = ({ calls, prompts, messages }) => [calls.length, prompts.length, messages.length]
      deepStrictEqual(counts(deriveSession(distinct.toReversed())), counts(deriveSession(distinct)))
    }
  },
  {
    name: "a spool record gives back any payload, and a damaged one can be read",
    make: (random) => {
      const payload = mutateBytes(random, JSON.stringify(random.pick(payloads)))
      const verdict = JSON.stringify(mutateValue(random, { index: 0, decision: { action: "deny", applied: "deny" } }))
      const whole = Buffer.concat([
        encodeHeader({ agent: "a", cwd: "/a", env: { A: "=" } }),
        payload,
        encodeTrailer(verdict)
      ])
      return { payload, verdict, whole, damaged: mutateBytes(random, whole.toString()) }
    },
    check: ({ payload, verdict, whole, damaged }) => {
      const record = decodeSpoolRecord(whole)
      deepStrictEqual([record.complete, record.verdict, payload.equals(record.payload)], [true, verdict, true])
      decodeVerdict(verdict)
      decodeVerdict(decodeSpoolRecord(damaged)?.verdict)
    }
  },
  {
    name: "times and durations",
    make: (random) =>
      mutateText(
        random,
        random.pick(["999999w", "1.5 h", "today", "2026-01-31", "2026-01-31T14:05:00.1+01:00", "120"])
      ),
    check: (text) => {
      for (const time of [parseTime(text, "start"), parseTime(text, "end"), parseDuration(text)])
        new Date(time ?? 0).toISOString()
      ok((retryAfterMs(text) ?? 0) >= 0)
    }
  },
  {
    name: "git remotes",
    make: (random) =>
      mutateText(
        random,
        `[core]\n[remote "origin"]\n\turl = ${random.pick(["https://me:pw@example.com:8/a/b.git", "git@example.com:a/b"])}\n`
      ),
    check: (config) => ok(!remoteIn(config)?.includes("@"))
  }
]
