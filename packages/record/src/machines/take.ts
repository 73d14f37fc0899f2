import { decodeRecord } from "@hookline/core/adapter"
import { decodeText, parseJson } from "@hookline/core/support"
import { Store, type StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { WriteError } from "../write/errors.ts"
import { isSound, MachineReport } from "./report.ts"

/** Stores a report under the name of the token that sent it, without the fields that this release does not know. */
export const takeReport = (machine: string, body: Uint8Array): Effect.Effect<void, StoreError | WriteError, Store> =>
  Effect.gen(function* () {
    const report = yield* Either.flatMap(parseJson(decodeText(body)), (json) => decodeRecord(MachineReport, json)).pipe(
      Either.mapLeft(({ reason }) => new WriteError({ reason: "unreadable", message: `The report ${reason}.` }))
    )
    const json = JSON.stringify(report)
    yield* (yield* Store).saveReport({ machine, sender: report.sender, isSound: isSound(report), json })
  })
