// What the launcher sends and gets back. Before the spool record it may send fields that must not reach the disk.
import { textReply } from "@hookline/core/adapter"
import { bufferOf } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { separator } from "../launcher.ts"
import { decodeSpoolRecord, pairOf } from "../spool/record.ts"
import { Decider } from "./decider.ts"
import type { Commands, Ruling } from "./request.ts"

const preamble = Buffer.from("hookline-variables\0")

/** A record with the variables that a ruling said it needs. */
export const withVariables = (
  record: Uint8Array,
  names: ReadonlyArray<string>,
  env: Readonly<Record<string, string | undefined>>
): Uint8Array =>
  Buffer.concat([preamble, Buffer.from(`${names.map((name) => `${name}=${env[name] ?? ""}\0`).join("")}\0`), record])

const split = (
  bytes: Uint8Array
): readonly [variables: ReadonlyMap<string, string> | undefined, record: Uint8Array] => {
  const buffer = bufferOf(bytes)
  if (!buffer.subarray(0, preamble.length).equals(preamble)) return [undefined, bytes]
  const end = buffer.indexOf("\0\0")
  const fields = buffer.toString("utf8", preamble.length, end).split("\0")
  return [new Map(fields.map(pairOf)), buffer.subarray(end + 2)]
}

/** A request as bytes, which one process can pass to another. */
export interface Asking {
  readonly bytes: Uint8Array
  /** This process has the agent's environment. The launcher's Node has none of it, and asks for what rules name. */
  readonly isInherited?: boolean | undefined
  readonly failure?: string | undefined
  readonly commands?: Commands | undefined
}

/** The agent whose settings named the hook. */
export const agentOf = ({ bytes }: Asking): string | undefined => decodeSpoolRecord(split(bytes)[1])?.agent

export const decideRecord = ({
  bytes,
  isInherited,
  failure,
  commands = {}
}: Asking): Effect.Effect<Ruling, never, Decider> =>
  Effect.gen(function* () {
    const [given, record] = split(bytes)
    const request = decodeSpoolRecord(record)
    if (!request) return { reply: textReply("") }
    const needs = new Set<string>()
    const lookUp = (name: string) => {
      if (!given && /^[a-z_]\w*$/i.test(name)) needs.add(name)
      return given?.get(name)
    }
    const variable = isInherited ? undefined : lookUp
    const { hook } = yield* Decider
    const ruling = yield* hook({ ...request, variable, failure, commands, isAllowable: () => needs.size === 0 })
    return needs.size > 0 ? { ...ruling, needs: [...needs] } : ruling
  })

/** The last field lets the launcher tell a whole answer from a cut-off one. It prints a reply only beside a verdict. */
export const toAnswer = ({ reply, verdict, hasNotice, needs, plans }: Ruling): string => {
  const said = [
    String(reply.exitCode),
    reply.stdout,
    reply.stderr,
    verdict ? JSON.stringify(verdict) : hasNotice ? "-" : ""
  ]
  return ["", ...(needs ? ["needs", needs.join(" "), "", ""] : [...(plans ? ["commands"] : []), ...said]), "end"]
    .map((field) => field.replaceAll(separator, "").replaceAll("\0", ""))
    .join(separator)
}
