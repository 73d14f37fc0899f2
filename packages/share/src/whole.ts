// A whole session as a document: what was said stands in the open, and the work between two replies is folded away.
import type { Entry } from "@hookline/core"
import { titleIn, withoutContext } from "@hookline/store"
import * as Arr from "effect/Array"
import { type Block, code, type Document, fold, type Line, note } from "./blocks.ts"
import { type FileChange, filesChanged, isChange, wentWrong } from "./digest.ts"
import { type CallRoom, callBlocks, endingNote, factsOf, fileLine, filesCaveat, type Labels, titleOf } from "./parts.ts"
import { type CallEntry, isCall, isPrompt, isReply, type RecordedSession } from "./recorded.ts"
import { clip, clipLine, plural, timeText } from "./words.ts"

/** How much of the work is shown. Prompts and replies are always whole. */
export interface Room extends CallRoom {
  readonly diffLines: number
  readonly diffWidth: number
}

/** A longer prompt is mostly something pasted, and a longer diff would break up the conversation. */
const longestOpen = { prompt: 3000, diffLines: 20 }

const notRecorded = note("Its text was not recorded.")

const promptBlocks = ({ text = "", time }: Entry, nth: number): ReadonlyArray<Block> => {
  const heading: Block = { type: "heading", text: `Prompt ${nth} · ${timeText(time)}`, about: titleIn(text)?.title }
  if (!text.trim()) return [heading, notRecorded]
  const typed = withoutContext(text) || text
  if (typed.trim() === text.trim() && text.length <= longestOpen.prompt) return [heading, { type: "prompt", text }]
  const start = typed.length <= longestOpen.prompt ? typed : clip(typed, 500)
  return [heading, { type: "prompt", text: start }, fold(["The whole prompt"], [{ type: "prompt", text }])]
}

const diffBlock = (file: FileChange, { diffLines, diffWidth }: Room): Block => {
  const { lines } = file
  if (lines.length === 0) return { type: "line", line: ["Changed ", ...fileLine(file)] }
  const shown = lines
    .slice(0, diffLines)
    .map(({ sign, text }) => clip(sign === "@" ? `@@ ${text}`.trim() : sign + text, diffWidth))
  const rest = lines.length > diffLines ? [`@@ ${plural(lines.length - diffLines, "more line")} left out`] : []
  return fold(fileLine(file), code([...shown, ...rest].join("\n"), "diff"), lines.length <= longestOpen.diffLines)
}

/** A rule's command is shown as a call is. */
const asCall = (entry: Entry): CallEntry | undefined => {
  if (isCall(entry)) return entry
  const { run, status: outcome = "unknown", text: output, error } = entry
  if (!run) return undefined
  const { rule, command, exitCode } = run
  return { ...entry, tool: { name: `Rule ${rule}`, kind: "shell", command, outcome, exitCode, output, error } }
}

const summaryOf = (calls: ReadonlyArray<CallEntry>): Line => {
  const byName = Object.values(Arr.groupBy(calls, ({ tool }) => `/${tool.name}`))
  const names = byName.map((same) => `${same[0].tool.name}${same.length > 1 ? ` ×${same.length}` : ""}`)
  const troubles = Object.entries(Arr.groupBy(calls.filter(wentWrong), ({ tool }) => `${tool.outcome}`))
  return [
    `${plural(calls.length, "call")}: ${clipLine(names.join(", "), 100)}`,
    ...troubles.flatMap(([outcome, { length }]): Line => [" · ", { strong: `${length} ${outcome}`, tone: "bad" }])
  ]
}

const workBlocks = (entries: ReadonlyArray<Entry>, session: RecordedSession, room: Room): ReadonlyArray<Block> => {
  const [calls, files] = [entries.flatMap((entry) => asCall(entry) ?? []), filesChanged(entries, session)]
  const areAllDiffs = calls.every((call) => isChange(call) && call.tool.paths?.length)
  const reports = entries.filter(({ type }) => type === "message")
  return [
    ...(areAllDiffs
      ? []
      : [
          fold(
            summaryOf(calls),
            calls.flatMap((call) => callBlocks(call, session, room))
          )
        ]),
    ...files.map((file) => diffBlock(file, room)),
    ...reports.map(({ text = "" }) => fold(["A subagent's report"], [{ type: "reply", text }]))
  ]
}

/** The blocks of an entry that is no part of the work, if it has any. */
const spokenBlocks = (entry: Entry, nth: number): ReadonlyArray<Block> => {
  const { type, text, subagent, status = "ok", decision } = entry
  if (isPrompt(entry)) return promptBlocks(entry, nth)
  if (isReply(entry)) return [text === undefined ? note("A reply's text was not recorded.") : { type: "reply", text }]
  if (subagent || isCall(entry)) return []
  if (type === "compaction.started") return [note("The agent compacted its context.")]
  if (type === "turn.ended") return status === "ok" ? [] : [endingNote(entry)]
  if (!decision || (decision.action === "pass" && !decision.keepWorking)) return []
  const { action, rule, reason, keepWorking } = decision
  return [note(clipLine(`Policy: ${[keepWorking ?? action, rule, reason].filter(Boolean).join(", ")}`, 400))]
}

export const wholeDocument = (session: RecordedSession, labels: Labels, room: Room): Document => {
  const files = filesChanged(session.events, session)
  const overview = fold(
    [`${plural(files.length, "file")} changed`],
    [{ type: "list", lines: files.map(fileLine) }, filesCaveat]
  )
  const parts = [factsOf(session, labels), files.length > 0 ? [overview] : []]
  // Of what a subagent says, only the last is for others.
  const reports = new Map(
    session.events.flatMap((entry) => (entry.type === "message" && entry.text ? [[entry.subagent, entry]] : []))
  )
  const work: Array<Entry> = []
  let prompts = 0
  for (const entry of session.events) {
    const spoken = spokenBlocks(entry, isPrompt(entry) ? ++prompts : prompts)
    if (spoken.length > 0) parts.push(workBlocks(work.splice(0), session, room), spoken)
    else if (entry.type !== "message" || reports.get(entry.subagent) === entry) work.push(entry)
  }
  return { title: titleOf(session), blocks: [...parts.flat(), ...workBlocks(work, session, room)] }
}
