import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { FileSystem } from "@effect/platform/FileSystem"
import { Host } from "@hookline/core"
import { Home, readErrors } from "@hookline/home"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type Bundle, deploy, isDeployed } from "../deploy.ts"
import { backlogLimit, nodeIn } from "../launcher.ts"
import { countAside } from "../spool/aside.ts"
import { listSpool } from "../spool/files.ts"
import type { Diagnosis, HealthCheck } from "./check.ts"

const dayMs = 24 * 60 * 60 * 1000

/** Checks that the launcher, the copied bundle and the Node that runs it are there and, given a bundle, that they are its. */
export const checkRuntime = (bundle?: Bundle): HealthCheck =>
  Effect.gen(function* () {
    const { launcher, script } = yield* Home
    const node = nodeIn((yield* (yield* Host).readText(launcher)) ?? "")
    const stale = (message: string): ReadonlyArray<Diagnosis> => [
      {
        level: "problem",
        message,
        fix: "Run `hookline init` or `hookline doctor --fix`.",
        ...(bundle && { repair: deploy(bundle) })
      }
    ]
    if (node === undefined) return stale(`The launcher ${launcher} is missing or damaged, so hooks record nothing.`)
    if (!(yield* (yield* Host).exists(node))) return stale(`The Node that hooks use, ${node}, is gone.`)
    if (bundle && !(yield* Effect.orElseSucceed(isDeployed(bundle, node), () => false))) {
      return stale("The launcher or the copy of hookline that hooks run is stale.")
    }
    const run = Effect.tryPromise(() => promisify(execFile)(node, [script, "--version"], { timeout: 10_000 }))
    return (yield* Effect.isSuccess(run)) ? [] : stale(`The Node that hooks use, ${node}, cannot run hookline.`)
  })

/** Reports a spool that background drains have not kept up with. Run it before draining. */
export const checkBacklog: HealthCheck = Effect.zipWith(listSpool, Clock.currentTimeMillis, (files, now) => {
  const oldest = files[0]?.modified
  if (oldest === undefined || (files.length < backlogLimit && now - oldest < dayMs)) return []
  const message = `The spool had a backlog of ${files.length} records, the oldest from ${new Date(oldest).toISOString()}.`
  return [{ level: "note", message, fix: "Any command that reads the record drains it, this one included." }]
})

/** Reports payloads that were kept aside. They are a problem for a day after the last one came or went. */
export const checkAside: HealthCheck = Effect.gen(function* () {
  const { aside } = yield* Home
  const count = yield* countAside
  if (count === 0) return []
  const now = yield* Clock.currentTimeMillis
  const changed = yield* Effect.orElseSucceed(
    Effect.flatMap((yield* FileSystem).stat(aside), ({ mtime }) => mtime),
    () => now
  )
  const message = `${count} unreadable ${count === 1 ? "payload is" : "payloads are"} kept aside in ${aside}.`
  const fix = "Each file says why. Delete them once you have looked."
  return [{ level: now - +changed < dayMs ? "problem" : "note", message, fix }]
})

/** Reports the last day's failures on the hook path. */
export const checkErrors: HealthCheck = Effect.gen(function* () {
  const fs = yield* FileSystem
  const { errors } = yield* Home
  const now = yield* Clock.currentTimeMillis
  const recent = (yield* readErrors).filter(({ time }) => now - Date.parse(time) < dayMs)
  if (recent.length === 0) return []
  // Every rule whose command failed is named, beside the last three other errors.
  const subjectOf = (message: string) => /^Rule .*?: its command/.exec(message)?.[0] ?? message
  const lines = [...new Map(recent.map(({ time, message }) => [subjectOf(message), `\n    ${time} ${message}`]))]
  const latest = lines.flatMap(([subject, line], index) =>
    subject.startsWith("Rule ") || index >= lines.length - 3 ? line : []
  )
  return [
    {
      level: "problem",
      message: `${recent.length} ${recent.length === 1 ? "error" : "errors"} in the last day:${latest.join("")}`,
      fix: `They are in ${errors}, which \`hookline doctor --fix\` moves to errors.log.old.`,
      repair: fs.rename(errors, `${errors}.old`)
    }
  ]
})
