import { resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { Host } from "@hookline/core"
import { compact, decodeText, expandHome, fileError, pathKey, spellPath, withProgress } from "@hookline/core/support"
import { eventMatches, type Filter, Store } from "@hookline/store"
import * as Effect from "effect/Effect"
import { attribute } from "../../changes/attribute.ts"
import { resultOf } from "../../changes/edits.ts"
import { historyOf, type PastEdit } from "../../changes/history.ts"
import type { BlamedLine } from "../../changes/shapes.ts"
import { type Answering, defineLocal } from "../define.ts"
import { QueryError } from "../errors.ts"
import { choice, subject } from "../parameters.ts"

const mostBytes = 5_000_000
const promptLength = 200

const linesAt = (path: string): Answering<ReadonlyArray<string>> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const refuse = (why: string) => new QueryError({ reason: "invalid", problem: `${path} ${why}.` })
    if (!(yield* (yield* Host).exists(path)))
      return yield* new QueryError({
        reason: "missing",
        problem: `There is no file ${path}. \`hookline list --path\` finds the calls on one that is gone.`
      })
    const { type, size } = yield* Effect.mapError(fs.stat(path), fileError(path, "read"))
    if (type !== "File") return yield* refuse("is not a file. Name one file")
    if (size > mostBytes) return yield* refuse("is larger than 5 MB, which is too large to blame")
    const text = decodeText(yield* Effect.mapError(fs.readFile(path), fileError(path, "read")))
    if (text.includes("\0")) return yield* refuse("is not text, so it has no lines")
    return text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/)
  })

/** Every edit is needed to find the authors, so a filter only chooses which of them are named. */
const passes = (filter: Filter, { entry, owner }: PastEdit): boolean =>
  (["agent", "session", "user", "repo"] as const).every((name) => (filter[name] ?? owner[name]) === owner[name]) &&
  !filter.machine &&
  (filter.branch ?? "") === (filter.branch === undefined ? "" : (entry.origin?.branch ?? owner.branch)) &&
  eventMatches(filter, entry)

const isConfirmed = ({ entry }: PastEdit): boolean => resultOf(entry) === "made"

export const blame = defineLocal({
  name: "blame",
  summary: "Which session and prompt wrote each line of a file, as it is now",
  // An agent gets only lines that are in the record, so that this is no way around a rule against reading the file.
  forAgents: { lines: "known" },
  input: {
    file: subject("file", "A file on this machine"),
    lines: choice("WHICH", "All lines, as by default, or only those whose author is known", ["all", "known"])
  },
  answer: (filter, { file: typed, lines: which }): Answering<ReadonlyArray<BlamedLine>> =>
    Effect.gen(function* () {
      const path = resolve(spellPath(expandHome(typed, yield* Host)))
      const lines = yield* linesAt(path)
      yield* withProgress("Indexing", (yield* Store).index)
      const { file, own, twins } = yield* historyOf(path)
      const sure = attribute(lines, own.filter(isConfirmed))
      // An edit that may not have been made, or was made in another worktree, takes no line from one that is sure.
      const others = [...(own.every(isConfirmed) ? [] : [own]), ...twins].map((edits) => attribute(lines, edits))
      const rows = lines.map((text, place): BlamedLine => {
        const [only, rival] = others.flatMap((authors) => authors[place] ?? [])
        const edit = sure[place] ?? (rival ? undefined : only)
        // Its author had the person's help.
        if (!edit || edit.entry.changes?.some(({ amended }) => amended) || !passes(filter, edit))
          return { line: place + 1, text }
        const { entry, owner, real, prompt } = edit
        return compact({
          ...{ line: place + 1, text, agent: owner.agent, session: owner.session, subagent: entry.subagent },
          ...{ time: entry.time, prompt: prompt?.slice(0, promptLength).toWellFormed(), id: entry.id },
          path: pathKey(real.to) === pathKey(file) ? undefined : real.to
        })
      })
      return rows.filter(({ agent }) => agent || which !== "known").slice(0, filter.limit || undefined)
    })
})
