// The blocks that the whole document and the brief have in common.
import type { Entry } from "@hookline/core"
import { type Block, code, type Line, note } from "./blocks.ts"
import { type FileChange, wentWrong } from "./digest.ts"
import { type CallEntry, isCall, isPrompt, type RecordedSession, subjectOf, troubleOf } from "./recorded.ts"
import { clip, clipCommand, clipLine, clipMiddle, plural, timeText } from "./words.ts"

/** What a document says of its session, beyond what the record has. */
export interface Labels {
  /** The agent's name, in place of its id. */
  readonly name?: string | undefined
  /** The session's cost, as it is to be shown. */
  readonly cost?: string | undefined
  /** A filter has left out some of its entries. */
  readonly isPart?: boolean | undefined
}

export const titleOf = ({ title, session }: RecordedSession): string => clipLine(title || session, 200)

const joined = (lines: ReadonlyArray<Line>): Line => lines.flatMap((line, at) => (at > 0 ? [" · ", ...line] : line))

/** Who worked where and when, and how much. */
export const factsOf = (session: RecordedSession, labels: Labels): ReadonlyArray<Block> => {
  const { name = session.agent, cost, isPart } = labels
  const { events, repo, cwd, branch, startedAt } = session
  const calls = events.filter(isCall)
  const failed = calls.filter(({ tool }) => tool.outcome === "failed").length
  const models = new Set(
    events.flatMap(({ type, model, subagent }) => (type === "message" && !subagent && model) || [])
  )
  const words = (...texts: ReadonlyArray<string | false | undefined>) =>
    texts.flatMap((text) => (text ? [[clipLine(text, 200)]] : []))
  const places = [repo ?? cwd, branch, session.session].flatMap((text) =>
    text ? [[{ code: clipLine(text, 200) }]] : []
  )
  const counts = [plural(events.filter(isPrompt).length, "prompt"), plural(calls.length, "call")]
  return [
    note(
      ...joined(
        words(name, [...models].join(", "), timeText(startedAt), ...counts, failed > 0 && `${failed} failed`, cost)
      )
    ),
    note(...joined(places)),
    ...(isPart ? [note("This is a part of the session. The date and the cost are those of the whole.")] : [])
  ]
}

export const fileLine = ({ path, size }: FileChange): Line => [{ code: clipLine(path, 300) }, ` ${size}`]

export const filesCaveat: Block = note("Lines are summed over the edits. What shell commands changed is not listed.")

export const endingNote = ({ status, error }: Entry): Block =>
  note(
    { strong: `The turn ${status === "failed" ? "failed" : "was cancelled"}.`, tone: "bad" },
    ` ${clipLine(error ?? "", 400)}`
  )

/** How many characters of each of a call's texts are shown. */
export interface CallRoom {
  readonly subject: number
  /** Of a call that went well. */
  readonly output: number
  readonly error: number
}

const longestInline = 160

/** What these give is the project's own files, or only a confirmation. */
const quietKinds: ReadonlyArray<string> = ["read", "edit", "delete"]

export const callBlocks = (call: CallEntry, session: RecordedSession, room: CallRoom): ReadonlyArray<Block> => {
  const { tool, subagent, decision } = call
  const { outcome = "still open", exitCode, kind, command } = tool
  const subject = subjectOf(tool, session).trim()
  const isInline = room.subject <= longestInline || (subject.length <= longestInline && !subject.includes("\n"))
  const ending = `${outcome === "unknown" ? "outcome unknown" : outcome}${exitCode ? `, exit ${exitCode}` : ""}`
  const rule = decision?.rule && decision.action !== "pass" ? ` (${decision.action} by rule ${decision.rule})` : ""
  const line: Line = [
    subagent ? "Subagent: " : "",
    { strong: clipLine(tool.name, 80) },
    ...(isInline && subject ? [" ", { code: clipCommand(subject, Math.min(room.subject, longestInline)) }] : []),
    ...(outcome === "ok" ? [] : [" ", wentWrong(call) ? ({ strong: ending, tone: "bad" } as const) : ending]),
    clip(rule, 200)
  ]
  const isQuiet = room.output === 0 || quietKinds.includes(kind)
  const result = wentWrong(call)
    ? clipMiddle(troubleOf(call), room.error)
    : isQuiet
      ? ""
      : clipMiddle(tool.output ?? "", room.output)
  return [
    { type: "line", line },
    ...(isInline ? [] : code(clip(subject, room.subject), command === undefined ? undefined : "sh")),
    ...code(result)
  ]
}
