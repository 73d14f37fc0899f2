import { decodeMessage, integerAt, type Message, messageAt, textAt, textsIn } from "../protobuf.ts"

/** What `toolCallBinary` says of a call's end. It can be the only place that does. */
export interface BinaryResult {
  readonly outcome?: "failed" | "denied" | undefined
  readonly exitCode?: number | undefined
  readonly text?: string | undefined
  readonly durationMs?: number | undefined
}

const call = { shell: 1, id: 57, startedAt: 59, endedAt: 60 }
const resultField = 2
const shellEnd = { success: 1, failure: 2, timeout: 3, rejected: 4, spawnError: 5, permissionDenied: 7 }
const exit = { code: 3, stdout: 5, stderr: 6 }

const shellResult = (result: Message | undefined): BinaryResult => {
  const [end, details] = Object.values(shellEnd)
    .map((field) => [field, messageAt(result, field)] as const)
    .find(([, details]) => details) ?? [undefined, undefined]
  if (end === undefined) return {}
  const isRefused = end === shellEnd.rejected || end === shellEnd.permissionDenied
  const outcome = isRefused ? "denied" : end === shellEnd.success ? undefined : "failed"
  if (end !== shellEnd.success && end !== shellEnd.failure) return { outcome, text: textsIn(details).join("\n") }
  const text = [textAt(details, exit.stdout), textAt(details, exit.stderr)].filter(Boolean).join("\n")
  return { outcome, exitCode: integerAt(details, exit.code), text }
}

export const readBinary = (base64: string): BinaryResult => {
  const message = decodeMessage(Buffer.from(base64, "base64"))
  const [tool] = message?.find(([field]) => field < call.id || field > call.endedAt) ?? []
  const result = tool === undefined ? undefined : messageAt(messageAt(message, tool), resultField)
  const [start, end] = [integerAt(message, call.startedAt), integerAt(message, call.endedAt)]
  return {
    ...(tool === call.shell ? shellResult(result) : { text: textsIn(result).join("\n") }),
    durationMs: start && end ? end - start : undefined
  }
}
