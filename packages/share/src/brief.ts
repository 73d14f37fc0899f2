// A session in a few screens, for a pull request.
import { type Block, type Document, fold, note } from "./blocks.ts"
import type { Digest } from "./digest.ts"
import { callBlocks, endingNote, factsOf, fileLine, filesCaveat, type Labels, titleOf } from "./parts.ts"
import type { RecordedSession } from "./recorded.ts"
import { clip, clipLine, plural } from "./words.ts"

const section = (text: string, blocks: ReadonlyArray<Block>): ReadonlyArray<Block> =>
  blocks.length > 0 ? [{ type: "heading", text }, ...blocks] : []

const leftOut = ({ length }: ReadonlyArray<unknown>, shown: number): ReadonlyArray<Block> =>
  length > shown ? [note(`${length - shown} more are left out.`)] : []

/** A longer list of files is folded. */
const mostOpenFiles = 15

export const briefDocument = (
  session: RecordedSession,
  { goal, later, lastPrompt, lastReply, report, badEnding, files, failures }: Digest,
  labels: Labels,
  room: (size: number) => number
): Document => {
  const said = (type: "prompt" | "reply", text: string | undefined, size: number): ReadonlyArray<Block> =>
    text ? [{ type, text: clip(text, room(size)) }] : []
  const most = { prompts: room(30), files: room(100), failures: room(8) }
  const prompts: Block = { type: "list", lines: later.slice(0, most.prompts).map((text) => [clipLine(text, 200)]) }
  const changed: Block = { type: "list", lines: files.slice(0, most.files).map(fileLine) }
  const fileBlocks = [changed, ...leftOut(files, most.files), filesCaveat]
  const failed = failures
    .slice(-most.failures)
    .flatMap((call) => callBlocks(call, session, { subject: 160, output: 0, error: room(300) }))
  const unless = (isEmpty: boolean, ...blocks: ReadonlyArray<Block>) => (isEmpty ? [] : blocks)
  return {
    title: titleOf(session),
    blocks: [
      ...factsOf(session, labels),
      ...unless(Boolean(goal ?? lastReply), note("The record has no text of this session.")),
      ...section("Goal", [
        ...said("prompt", goal, 2000),
        ...unless(later.length === 0, fold(["What was asked later"], [prompts, ...leftOut(later, most.prompts)]))
      ]),
      ...section(
        "Files changed",
        unless(
          files.length === 0,
          ...(files.length > mostOpenFiles ? [fold([plural(files.length, "file")], fileBlocks)] : fileBlocks)
        )
      ),
      ...section(
        "What failed",
        unless(
          failures.length === 0,
          fold(
            [`${plural(failures.length, "call")} that did not pass later in the same form`],
            [...leftOut(failures, most.failures), ...failed]
          )
        )
      ),
      ...section("How it ended", [
        ...unless(!report, fold(["The agent's report on an earlier prompt"], said("reply", report, 4000))),
        ...said("prompt", lastPrompt, 1000),
        ...said("reply", lastReply, 5000),
        ...(badEnding ? [endingNote(badEnding)] : [])
      ])
    ]
  }
}
