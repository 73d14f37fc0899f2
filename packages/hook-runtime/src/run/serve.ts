// The process in which a hook's commands run: the launcher's `--run`, or `hookline hook` itself.
import { randomUUID } from "node:crypto"
import { statSync } from "node:fs"
import { basename, join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { unlessThrown } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import type { DecideContext } from "../decide/guards.ts"
import type { Ruling } from "../decide/request.ts"
import { encodeHeader, encodeTrailer } from "../spool/encode.ts"
import { decodeSpoolRecord } from "../spool/record.ts"
import { type Attendance, attend } from "./attend.ts"

export { runErrand } from "./detached.ts"

/** A hook's spool record, which has no trailer yet. */
export interface OpenRecord {
  /** Absent if the disk took none. */
  readonly path: string | undefined
  readonly bytes: Uint8Array
}

/** The longest that a launcher can have waited for its payload and a first decision. */
const mostSpentMs = 13_000

/** A hook creates its record first of all. Some file systems do not know when that was. */
const spentBefore = (path: string | undefined): number => {
  const spent = performance.timeOrigin - ((path && unlessThrown(() => statSync(path).birthtimeMs)) || 0)
  return spent > 0 && spent < mostSpentMs ? spent : 0
}

/**
 * Runs a ruling's commands, and gives the final one. The hook's record is closed first, so that its event keeps its time
 * and no drain takes it for abandoned. A second record then brings the verdict.
 */
export const serveCommands = <R>(
  first: Ruling,
  { path, bytes }: OpenRecord,
  hook: Attendance<R>
): Effect.Effect<Ruling, never, DecideContext | R> =>
  Effect.gen(function* () {
    const [fs, { spool }, spentMs] = [yield* FileSystem, yield* Home, spentBefore(path)]
    const write = (file: string, ...parts: ReadonlyArray<Uint8Array>) =>
      Effect.ignore(fs.writeFile(file, Buffer.concat(parts), { flag: "a", mode: 0o600 }))
    if (path) yield* write(path, encodeTrailer())
    const ruling = yield* attend(first, { ...hook, spentMs })
    const record = decodeSpoolRecord(bytes)
    if (!path || !record || !ruling.verdict) return ruling
    const { payload, complete: _complete, verdict: _verdict, ...header } = record
    const parts = [
      encodeHeader({ ...header, completes: basename(path) }),
      payload,
      encodeTrailer(JSON.stringify(ruling.verdict))
    ]
    return yield* Effect.as(write(join(spool, `${process.pid}.${randomUUID()}`), ...parts), ruling)
  })
