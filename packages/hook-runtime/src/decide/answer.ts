import { type Host, textReply } from "@hookline/core"
import * as Effect from "effect/Effect"
import { separator } from "../launcher.ts"
import { decodeSpoolRecord } from "../spool/record.ts"
import { decide, type Ruling } from "./decide.ts"
import type { DecideContext } from "./guards.ts"

/** The last field lets the launcher tell a whole answer from a cut-off one. */
const frame = ({ reply, verdict }: Ruling): string =>
  ["", String(reply.exitCode), reply.stdout, reply.stderr, verdict ? JSON.stringify(verdict) : "", "end"]
    .map((field) => field.replaceAll(separator, "").replaceAll("\0", ""))
    .join(separator)

/** Decides the spool record that the launcher sent, and answers in the form that it reads. */
export const answerLauncher = (record: Uint8Array): Effect.Effect<string, never, DecideContext | Host> => {
  const request = decodeSpoolRecord(record)
  return request ? Effect.map(decide(request), frame) : Effect.succeed(frame({ reply: textReply("") }))
}
