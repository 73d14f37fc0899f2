// A file that is read again while the context still has it costs a request and its tokens, and tells the model nothing new.
import type { ConversationEvent, Tool } from "@hookline/core"
import { namesOf } from "@hookline/policy/shell"
import { commandsOf, wordsOf } from "../paths/commands.ts"

/** A call that gave the same text of a file as an earlier one. */
export interface Reread {
  readonly call: ConversationEvent
  readonly path: string
  readonly characters: number
}

const printers = namesOf("cat sed nl head bat get-content")

/** Some agents have no tool for reading, and print files with the shell. */
const printedBy = (tool: Tool, cwd: string | undefined): string | undefined => {
  if (!/\b(cat|sed|nl|head|bat|get-content)\b/i.test(tool.command ?? "")) return undefined
  const commands = commandsOf(tool).filter(({ program }) => program !== "cd")
  const [first, ...others] = commands
  if (!first || others.some(({ upstream }) => !upstream) || !commands.every(({ program }) => printers.has(program)))
    return undefined
  const file = wordsOf(first).findLast((word) => !word.startsWith("-") && /[a-z]{2}/i.test(word))
  return file && cwd && !/^([a-z]:|[\\/~])/i.test(file) ? `${cwd}/${file.replace(/^\.\//, "")}` : file
}

/** Some agents say so in place of giving the text again. */
const isUnchangedNote = (output: string): boolean => output.length < 400 && /^.{0,40}\bunchanged since\b/i.test(output)

/** The reads that repeat one by the same agent or subagent, with no compaction in between. */
export const rereadsIn = (events: ReadonlyArray<ConversationEvent>): ReadonlyArray<Reread> => {
  const seen = new Map<string | undefined, Map<string, Set<string>>>()
  return events.flatMap((call) => {
    const { type, tool, subagent, cwd } = call
    if (type === "compaction.started") seen.delete(subagent)
    if (type !== "tool.finished" || !tool?.output || tool.outcome !== "ok") return []
    const path = tool.kind === "read" ? tool.paths?.join(" ") : printedBy(tool, cwd)
    if (!path) return []
    const files = seen.get(subagent) ?? new Map<string, Set<string>>()
    const texts = files.get(path) ?? new Set()
    if (texts.size > 0 && isUnchangedNote(tool.output)) return { call, path, characters: 0 }
    if (texts.has(tool.output)) return { call, path, characters: tool.output.length }
    seen.set(subagent, files.set(path, texts.add(tool.output)))
    return []
  })
}
