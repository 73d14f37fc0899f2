// Reads policy files, remembering the last good version of each in memory and in the home.
import { readFileSync, readlinkSync, rmSync, statSync } from "node:fs"
import { dirname, join } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import { messageOf } from "@hookline/core"
import { decodeText, hashText, isEntry, type Problem, unlessThrown, writeAtomically } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { isRecord } from "effect/Predicate"
import { type PlacedFlaw, readUsablePolicy } from "../format/read.ts"
import type { Policy } from "../format/schema.ts"
import { setRemembered } from "./remembered.ts"

/** Raise it when a checked policy changes its shape, so that older copies are not used. */
const cacheFormat = 1
/** Raise it when files are checked or read differently. An older copy then serves only as the last good version. */
const checker = 3
const mostBytes = 1_048_576

/** A checked policy, and the hash of the file that it came from. */
interface Checked {
  readonly hash: string
  readonly policy: Policy
  readonly flaws?: ReadonlyArray<PlacedFlaw>
  readonly checker?: number
}

/** A policy file as it is now. */
export interface PolicyFile {
  readonly path: string
  /** What is in force: this content if it has no problems, or else the last that had none. */
  readonly good: Checked | undefined
  readonly problems: ReadonlyArray<Problem>
  /** Its text says `on_error: deny`, which holds even if the rest cannot be read. */
  readonly failsClosed: boolean
}

/** A link whose target has gone, as on a disk that is not mounted, is not a file that was deleted. */
const missing = (path: string): Either.Either<undefined, string> => {
  const link = [path, dirname(path)].find((each) => isEntry(each) && !statSync(each, { throwIfNoEntry: false }))
  return link
    ? Either.left(`${link} is a link to ${readlinkSync(link)}, which does not exist`)
    : Either.right(undefined)
}

/** A small file's bytes, undefined if there is none, or why it cannot be read. Synchronous, as every call waits for it. */
const readSmall = (path: string): Either.Either<Buffer | undefined, string> => {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats) return missing(path)
    if (!stats.isFile()) return Either.left("it is not a file")
    return stats.size > mostBytes ? Either.left("it is larger than 1 MiB") : Either.right(readFileSync(path))
  } catch (cause) {
    return isRecord(cause) && cause.code === "ENOTDIR" ? Either.right(undefined) : Either.left(messageOf(cause))
  }
}

export const readSmallText = (path: string): string | undefined => Either.getOrUndefined(readSmall(path))?.toString()

/** The first line seals the second, so a damaged copy is ignored without the cost of decoding it. */
const seal = (json: string): string => hashText(`${cacheFormat}\n${json}`)

const readCopy = (path: string): Checked | undefined => {
  const [mark, json = ""] = readSmallText(path)?.split("\n") ?? []
  return mark === seal(json) ? JSON.parse(json) : undefined
}

export interface PolicyReader {
  readonly read: (path: string) => Effect.Effect<PolicyFile | undefined, never, FileSystem>
  /** A policy that was deleted has ended, and must not come back as the last good version of a later one. */
  readonly forget: (path: string) => void
}

/** Compares content, not times: reading a small file costs little more than a stat, and misses no quick edit. */
export const makePolicyReader = (home: string): PolicyReader => {
  const seen = new Map<string, { readonly bytes: Buffer; readonly file: PolicyFile }>()
  const copies = join(home, "cache", "policy")
  const copyOf = (path: string) => join(copies, hashText(path))
  const unsaved = new Set<string>()
  /** The copy comes first, since another process may have seen a later good version, unless the disk refused ours. */
  const lastGood = (path: string) =>
    (unsaved.has(path) ? undefined : readCopy(copyOf(path))) ?? seen.get(path)?.file.good

  /** A file may have been mended, as another process saw, and then broken again in the same way. */
  const stillStands = ({ path, problems, good }: PolicyFile) =>
    problems.length === 0 || lastGood(path)?.hash === good?.hash

  const forget = (path: string) => {
    seen.delete(path)
    if (isEntry(copies) && isEntry(copyOf(path))) unlessThrown(() => rmSync(copyOf(path)))
  }

  const check = (path: string, bytes: Buffer) =>
    Effect.gen(function* () {
      const hash = hashText(bytes)
      const copy = readCopy(copyOf(path))
      if (copy?.hash === hash && copy.checker === checker) return { path, good: copy, problems: [], failsClosed: false }
      const text = decodeText(bytes)
      const result = yield* readUsablePolicy(text)
      if (Either.isLeft(result)) {
        const failsClosed = /^on[-_]?error:[ "']*deny\b/im.test(text)
        return { path, good: lastGood(path), problems: result.left, failsClosed }
      }
      const good = { hash, ...result.right, checker }
      const json = JSON.stringify(good)
      const written = yield* Effect.isSuccess(writeAtomically(copyOf(path), `${seal(json)}\n${json}`, 0o600))
      if (written) unsaved.delete(path)
      else unsaved.add(path)
      if (written && /policy\.ya?ml$/.test(path)) setRemembered(home, path, true)
      return { path, good, problems: [], failsClosed: false }
    })

  const readPolicy: PolicyReader["read"] = (path) =>
    Effect.suspend((): ReturnType<PolicyReader["read"]> => {
      const read = readSmall(path)
      if (Either.isLeft(read)) {
        const problem = { line: 1, column: 1, message: `The file cannot be read: ${read.left}.` }
        return Effect.succeed({ path, good: lastGood(path), problems: [problem], failsClosed: false })
      }
      const bytes = read.right
      const known = seen.get(path)
      if (!bytes) forget(path)
      if (!bytes || (known?.bytes.equals(bytes) && stillStands(known.file))) return Effect.succeed(bytes && known?.file)
      return Effect.tap(check(path, bytes), (file) => void seen.set(path, { bytes, file }))
    })

  return { read: readPolicy, forget }
}
