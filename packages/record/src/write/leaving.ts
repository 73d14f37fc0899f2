// What must happen to the record when hooks are taken out.
import { Host } from "@hookline/core"
import { Home, loadSettings, type Services } from "@hookline/home"
import { listSpool, takeSpool } from "@hookline/hook-runtime"
import { releaseClosedFiles } from "@hookline/store"
import * as Effect from "effect/Effect"
import { allDeliveryStatuses, flush, isBehind } from "../deliver/delivery.ts"
import { counted, tell } from "../notices.ts"
import { storeLayer, storeSpool, withRecord } from "../open.ts"
import { WriteError } from "./errors.ts"
import { spoolRedacted } from "./recorder.ts"

/** Longer than a hook waits for its input. */
const hookMs = 2500

/** The spool is not redacted, and with the hooks gone nothing else may ever drain it. */
export const emptySpool: Effect.Effect<void, WriteError, Services> = Effect.gen(function* () {
  const waiting = new Set((yield* listSpool).map(({ name }) => name))
  if (waiting.size === 0) return
  const left = Effect.map(listSpool, (files) => files.filter(({ name }) => waiting.has(name)).length)
  const intoStore = Effect.zipRight(loadSettings, Effect.provide(storeSpool(hookMs), storeLayer))
  const inPlace = ({ message }: { readonly message: string }) =>
    Effect.zipRight(
      tell(`${message} Until then, the spool keeps its events, redacted.`),
      takeSpool(spoolRedacted, hookMs)
    )
  const attempt = Effect.ignore(Effect.catchAll(intoStore, inPlace))
  yield* attempt
  if ((yield* left) > 0) yield* Effect.delay(attempt, hookMs)
  if ((yield* left) === 0) return
  const what = `${counted(yield* left, "unredacted payload")} could not be drained from ${(yield* Home).spool}.`
  return yield* new WriteError({
    message: `${what} \`hookline doctor\` says why. Run this again, or delete that folder.`
  })
})

/** Fails if an outlet still lacks events. A record that cannot be opened cannot be delivered, and is no obstacle. */
export const deliverLastEvents: Effect.Effect<void, WriteError, Services> = Effect.gen(function* () {
  const [{ database }, { exists }] = [yield* Home, yield* Host]
  if (!(yield* exists(database)) && (yield* listSpool).length === 0) return
  const statuses = Effect.zipRight(flush("5 seconds"), allDeliveryStatuses)
  const stuck = (yield* Effect.orElseSucceed(withRecord(statuses), () => [])).find(isBehind)
  releaseClosedFiles()
  if (!stuck) return
  const lack = `${stuck.name} has not had ${counted(stuck.pending + stuck.refused, "event")}`
  const message = `The home was kept, since ${lack}. \`hookline flush\` says why, and --force deletes it all the same.`
  return yield* new WriteError({ message })
})
