// How a call ended, from Codex's own reports and from the text that the model was given.
import { exitResult, type Outcome, type Tool, type ToolResult } from "@hookline/core"
import { embeddedFields, fieldsOf, numberOf, stringOf, textOf } from "@hookline/core/adapter"
import type { Item } from "./rollout.ts"

/** A call's end. `presumed` is its outcome where nothing says so outright. */
export interface Ending extends ToolResult {
  readonly presumed?: Outcome | undefined
  /** The id under which a command goes on running. */
  readonly process?: string | undefined
}

export const millisOf = (seconds: number | undefined): number | undefined =>
  seconds === undefined || !Number.isFinite(seconds) ? undefined : Math.round(seconds * 1000)

/** The pieces of a result's text. An image is left to the raw record. */
export const piecesOf = (output: unknown): ReadonlyArray<string> =>
  [output].flat().flatMap((piece) => (/image|audio/.test(`${fieldsOf(piece).type}`) ? [] : (textOf(piece) ?? [])))

const refusal =
  /^[\w ]* (blocked by \w+ hook|rejected by user)|^user (rejected|cancelled)|^MCP tool call cancelled: interactive|^patch rejected: /

/** From a completed item, or from one of the events that older versions write in its place. */
export const endOfReport = (report: Item): Ending => {
  const { status, exit_code: exitCode, duration } = report
  const { Ok: answer = report.result, Err: fault } = fieldsOf(report.result)
  const error = report.error?.message ?? stringOf(fault)
  const printed = [report.stdout, report.stderr].filter(Boolean).join("\n") || undefined
  const text = report.aggregated_output ?? error ?? printed ?? textOf(answer)
  const durationMs = duration && millisOf((duration.secs ?? 0) + (duration.nanos ?? 0) / 1e9)
  if (status === "declined" || refusal.test(error ?? "")) return { outcome: "denied", error: text }
  if (exitCode !== undefined) return { ...exitResult(exitCode, text), durationMs }
  const failed = status === "failed" || report.success === false || error || fieldsOf(answer).isError === true
  return failed ? { outcome: "failed", error: text, durationMs } : { outcome: "ok", output: text, durationMs }
}

const sandboxed = /^failed in sandbox[^\n]*?exit code: (-?\d+), stdout: /
const header = /^(Chunk ID|Exit code|Wall time|Process (exited|running))\b/

/** The figures stand above the output. Older versions wrapped both in JSON, or wrote them into a sentence. */
const parse = (text: string, runs: boolean): Pick<Ending, "exitCode" | "durationMs" | "process"> & { body: string } => {
  const { metadata, output } = runs ? embeddedFields(text) : {}
  const { exit_code: code, duration_seconds: seconds } = fieldsOf(metadata)
  if (typeof code === "number")
    return { exitCode: code, durationMs: millisOf(numberOf(seconds)), body: textOf(output) ?? "" }
  const [sentence, status] = sandboxed.exec(text) ?? []
  if (sentence)
    return { exitCode: Number(status), body: text.slice(sentence.length).replace(", stderr: ", "\n").trim() }
  if (!header.test(text)) return { body: text }
  const [head = "", ...rest] = text.split(/^Output:(?:\n|$)/m)
  const figure = (pattern: RegExp) => pattern.exec(head)?.[1]
  const exit = figure(/^(?:Exit code:|Process exited with code) (-?\d+)$/m)
  return {
    exitCode: exit === undefined ? undefined : Number(exit),
    durationMs: millisOf(Number(figure(/^Wall time: ([\d.]+) seconds$/m))),
    process: figure(/^Process running with session ID (\d+)$/m),
    body: rest.length > 0 ? rest.join("Output:\n") : text
  }
}

const failure =
  /^(unsupported |unable to |failed (to|in) |invalid |(execution )?error: |err: |command timed out|approval policy is |[\w ]{1,40} failed(:| for ))/

/** What the model was told. It carries no flag for success, so without an exit code the outcome is only presumed. */
export const endOfOutput = ({ kind, name }: Tool, text: string): Ending => {
  if (refusal.test(text)) return { outcome: "denied", error: text }
  if (/^(Wall time: .*\n)?aborted/.test(text)) {
    const seconds = /^Wall time: ([\d.]+)|^aborted by user after ([\d.]+)s/.exec(text)?.slice(1).find(Boolean)
    return { outcome: "cancelled", error: text, durationMs: millisOf(Number(seconds)) }
  }
  const runs = kind === "shell" || kind === "edit" || name === "write_stdin"
  const { body, exitCode, durationMs, process } = parse(text, runs)
  // A patch that Codex takes out of a command has its own figures, below the command's.
  if (kind === "edit" && exitCode === undefined && body !== text && body.startsWith("Exit code: "))
    return endOfOutput({ kind, name }, body)
  const isDone = !runs || (kind === "edit" && body.startsWith("Success."))
  const presumed = failure.test(text) ? "failed" : isDone ? "ok" : undefined
  return { ...exitResult(runs ? exitCode : undefined, body), durationMs, process, presumed }
}
