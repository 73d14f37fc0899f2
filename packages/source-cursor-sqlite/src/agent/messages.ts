// The CLI's store and the transcripts both hold the messages that the model saw.

import type { Tool, ToolResult } from "@hookline/core"
import { type Fields, fieldsOf, recordsOf, textOf } from "@hookline/core/adapter"
import type { Part } from "../recorder.ts"
import { describeStored } from "../tools.ts"
import { firstText, firstTime } from "../values.ts"

export const blocksOf = ({ content }: Fields): ReadonlyArray<Fields> =>
  typeof content === "string" ? [{ type: "text", text: content }] : recordsOf(content)

const timestamp =
  /<timestamp>\w+, (\w+ \d+, \d{4}), (\d+:\d\d(?::\d\d)?)\s?([AP]M)? \(UTC(?:([+-])(\d+)(?::(\d\d))?)?\)/

/** The time in the first `<timestamp>Monday, Sep 14, 2026, 9:05 AM (UTC+2)</timestamp>` of some text. */
export const timestampIn = (text: string): number | undefined => {
  const [, date, clock, half = "", sign = "+", hours = "0", minutes = "00"] = timestamp.exec(text) ?? []
  return date === undefined
    ? undefined
    : firstTime(`${date} ${clock} ${half} GMT${sign}${hours.padStart(2, "0")}${minutes}`)
}

const [opening, closing] = ["<user_query>", "</user_query>"]

/** What the user typed, and when. Other `user` messages are context that Cursor added. */
export const promptOf = (message: Fields): { readonly text: string; readonly time: number | undefined } | undefined => {
  const whole = message.role === "user" ? (textOf(blocksOf(message).filter(({ text }) => text)) ?? "") : ""
  const [start, end] = [whole.indexOf(opening), whole.lastIndexOf(closing)]
  const text = start < 0 ? undefined : firstText(whole.slice(start + opening.length, end < 0 ? undefined : end).trim())
  return text === undefined ? undefined : { text, time: timestampIn(whole.slice(0, start)) }
}

/** Cursor's own notes on a message. */
export const notesOf = ({ providerOptions }: Fields): Fields => fieldsOf(fieldsOf(providerOptions).cursor)

/** How a call ended, from its `tool-result` block and the message around that. */
export const endingOf = (block: Fields, message: Fields, kind: string): ToolResult => {
  const text = textOf(block.result)
  const isError = fieldsOf(notesOf(message).highLevelToolCallResult).isError === true
  // A file may start with the word too.
  if (text?.startsWith("Rejected") && (isError || kind !== "read")) return { outcome: "denied", error: text }
  const code = kind === "shell" ? /^Exit code: (-?\d{1,10})\b/.exec(text ?? "")?.[1] : undefined
  const exitCode = code === undefined ? undefined : Number(code)
  return isError || exitCode ? { outcome: "failed", error: text, exitCode } : { outcome: "ok", output: text, exitCode }
}

/** The system prompt, pictures, files and encrypted reasoning are left out. */
const knownRole = /^(user|assistant|tool|system)$/
const knownBlock = /^(text|reasoning|redacted-reasoning|tool[-_](call|use|result)|image|file)$/

/** The kinds in a message that are neither read nor left out on purpose. */
export const unknownKindsIn = (message: Fields): ReadonlyArray<string> =>
  knownRole.test(String(message.role))
    ? blocksOf(message).flatMap(({ type = "text" }) => (knownBlock.test(String(type)) ? [] : `block/${type}`))
    : [`role/${message.role}`]

/** The thoughts, texts and calls in an assistant's message. `finish` gives a call's end, where it has one. */
export const replyParts = (
  message: Fields,
  key: string,
  cwd: string | undefined,
  finish: (tool: Tool) => ToolResult | undefined
): ReadonlyArray<Part> =>
  blocksOf(message).flatMap((block, place): ReadonlyArray<Part> => {
    const { text: written, args, input = args, ...raw } = block
    const shared = { key: `${key}/${place}`, raw }
    if (block.type === "tool-call" || block.type === "tool_use") {
      const call = { id: firstText(block.toolCallId), name: firstText(block.toolName, block.name) ?? "", input }
      const { tool, fingerprint } = describeStored(call, cwd)
      const ending = finish(tool)
      const type = ending ? "tool.finished" : "tool.requested"
      return [{ ...shared, type, version: ending?.outcome, tool: { ...tool, ...ending }, fingerprint }]
    }
    // In a transcript, a line with this marker stands in for thinking.
    const text = firstText(
      firstText(written)
        ?.replace(/^\[REDACTED\]$/gm, "")
        .trim()
    )
    return text ? [{ ...shared, type: block.type === "reasoning" ? "thought" : "message", text }] : []
  })

/** Names a record by its content and by how often that has come before, so that the name outlives a rewrite. */
export const makeNamer = (): ((hash: string) => string) => {
  const seen = new Map<string, number>()
  return (hash) => {
    const before = seen.get(hash) ?? 0
    seen.set(hash, before + 1)
    return `${hash}#${before}`
  }
}
