// The recorded edits of a file on this machine, under every name that it has had.
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path"
import { type Entry, Host } from "@hookline/core"
import { foldFor, isWithin, pathKey, spellPath } from "@hookline/core/support"
import { repositoryAt } from "@hookline/hook-runtime"
import { type Session, Store, withoutContext } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { Answering } from "../queries/define.ts"
import { type FileEdit, fileEditsOf, resultOf } from "./edits.ts"

/** An edit, with its call and what led to it. */
export interface PastEdit extends FileEdit {
  readonly entry: Entry
  readonly owner: Session
  readonly prompt: string | undefined
  /** The file before the edit and after it, without links. */
  readonly real: { readonly from: string; readonly to: string }
}

/** A path without links, as far as it still exists. */
const realOf = (given: string): Effect.Effect<string, never, Host> =>
  Effect.gen(function* () {
    const [host, path] = [yield* Host, spellPath(given)]
    if (!isAbsolute(path) || dirname(path) === path) return path
    return (yield* host.exists(path)) ? yield* host.realPath(path) : join(yield* realOf(dirname(path)), basename(path))
  })

const isSame = (path: string, other: string): boolean => pathKey(path) === pathKey(other)

const hasName = (path: string, name: string): boolean => {
  const fold = foldFor(path) ?? String
  return fold(basename(path)) === fold(name)
}

const editsIn = (owner: Session, names: ReadonlyArray<string>): Answering<ReadonlyArray<PastEdit>> =>
  Effect.gen(function* () {
    const entries = yield* (yield* Store).entries(owner)
    const prompts = new Map(
      entries.flatMap(({ type, id, text }) => (type === "prompt.submitted" && text ? [[id, text]] : []))
    )
    const isNamed = (path: string | undefined) =>
      path !== undefined && names.some((name) => hasName(spellPath(path), name))
    const edits = entries
      .filter((entry) => (resultOf(entry) ?? "refused") !== "refused" && entry.tool?.paths?.some(isNamed))
      .flatMap((entry) => fileEditsOf(entry).map((edit) => ({ ...edit, entry })))
    return yield* Effect.forEach(
      edits.filter(({ path, movedTo }) => isNamed(path) || isNamed(movedTo)),
      (edit) =>
        Effect.map(Effect.all({ from: realOf(edit.path), to: realOf(edit.movedTo ?? edit.path) }), (real) => {
          const prompt = prompts.get(edit.entry.turnId ?? "")
          return { ...edit, owner, real, prompt: prompt && withoutContext(prompt) }
        })
    )
  })

/** The edits of all files with one of some names, oldest first. */
const editsNamed = (names: ReadonlyArray<string>): Answering<ReadonlyArray<PastEdit>> =>
  Effect.gen(function* () {
    const [store, sessions] = [yield* Store, new Map<string, Session>()]
    for (const name of names) {
      const path = yield* store.onPath(name)
      for (const kind of ["edit", "delete"])
        for (const one of yield* store.sessions({ path, kind, machine: "" }))
          sessions.set(`${one.agent} ${one.session}`, one)
    }
    const edits = yield* Effect.forEach(sessions.values(), (one) => editsIn(one, names))
    return edits.flat().sort((a, b) => Date.parse(a.entry.time) - Date.parse(b.entry.time))
  })

/** Those of one file. A rename leads on to the edits under the old name, and one away from it ends them. */
const lineage = (file: string, known: ReadonlyArray<PastEdit>): Answering<ReadonlyArray<PastEdit>> =>
  Effect.gen(function* () {
    const own = known.filter(({ real }) => isSame(real.from, file) || isSame(real.to, file))
    const start = own.findLastIndex(({ real }) => !isSame(real.from, real.to))
    const move = own[start]
    if (!move || !isSame(move.real.to, file)) return own.slice(start + 1)
    const all = yield* editsNamed([basename(move.path)])
    const end = all.findIndex(({ entry, path }) => entry.id === move.entry.id && path === move.path)
    const earlier = all.slice(0, Math.max(end, 0))
    return [...(yield* lineage(move.real.from, earlier)), ...own.slice(start)]
  })

/** The top folder of the worktree that a folder is in. */
const worktreeOf = (folder: string): Effect.Effect<string | undefined, never, Host> =>
  Effect.gen(function* () {
    if (yield* (yield* Host).exists(join(folder, ".git"))) return folder
    return dirname(folder) === folder ? undefined : yield* worktreeOf(dirname(folder))
  })

/** The same file in the repository's other worktrees, also in those that are gone, where it was edited. */
const twinsOf = (file: string, edits: ReadonlyArray<PastEdit>): Answering<ReadonlyArray<string>> =>
  Effect.gen(function* () {
    const [host, top] = [yield* Host, yield* worktreeOf(dirname(file))]
    const { checkout } = yield* repositoryAt(dirname(file))
    if (!top || !checkout) return []
    const tail = sep + relative(top, file)
    const others = new Map(
      edits.filter(({ real }) => !isSame(real.to, file) && real.to.endsWith(tail)).map((edit) => [edit.real.to, edit])
    )
    const twins = yield* Effect.filter(others.values(), ({ real, owner }) =>
      Effect.gen(function* () {
        const root = real.to.slice(0, -tail.length)
        if (yield* host.exists(root))
          return (yield* host.exists(join(root, ".git"))) && (yield* repositoryAt(root)).checkout === checkout
        const isSubfolder = isWithin(root, checkout) && !/worktrees?[\\/]/.test(relative(checkout, root))
        const [project, cwd] = [yield* realOf(owner.project ?? ""), yield* realOf(owner.cwd ?? "")]
        return !isSubfolder && project === checkout && isWithin(cwd, root)
      })
    )
    return twins.map(({ real }) => real.to)
  })

/** In a larger folder, looking at each file would take too long. */
const mostNeighbours = 2000

/** A file's edits, and those of each of its twins in other worktrees. Each list is oldest first. */
export const historyOf = (
  path: string
): Answering<{
  readonly file: string
  readonly own: ReadonlyArray<PastEdit>
  readonly twins: ReadonlyArray<ReadonlyArray<PastEdit>>
}> =>
  Effect.gen(function* () {
    const [host, file] = [yield* Host, yield* realOf(path)]
    const neighbours = (yield* host.list(dirname(file))).slice(0, mostNeighbours)
    const links = yield* Effect.filter(neighbours, (one) => Effect.map(host.realPath(one), (real) => real === file))
    const edits = yield* editsNamed([...new Set([path, file, ...links].map((one) => basename(one)))])
    const twins = yield* Effect.forEach(yield* twinsOf(file, edits), (twin) => lineage(twin, edits))
    return { file, own: yield* lineage(file, edits), twins }
  })
