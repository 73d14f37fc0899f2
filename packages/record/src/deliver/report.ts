import type { FileError } from "@hookline/core"
import { loadSettings, type Services } from "@hookline/home"
import { sendReport } from "@hookline/sink-relay"
import type { Store, StoreError } from "@hookline/store"
import * as Effect from "effect/Effect"
import type { MachineReport } from "../machines/report.ts"
import { deliveryStatuses } from "./delivery.ts"
import { forwardingOf } from "./outlets.ts"

/** The number of events that the team's relay has not had. */
export const relayBacklog: Effect.Effect<number, FileError | StoreError, Services | Store> = Effect.map(
  deliveryStatuses,
  (statuses) => {
    const { pending = 0, refused = 0 } =
      statuses.find(({ name, isStranded }) => !isStranded && /^relay\b/.test(name)) ?? {}
    return pending + refused
  }
)

/** Tells the team's relay, if there is one, and gives the reason if that failed. */
export const sendMachineReport = (report: MachineReport): Effect.Effect<string | undefined, FileError, Services> =>
  Effect.gen(function* () {
    const link = yield* forwardingOf(yield* loadSettings)
    if (!link) return undefined
    return yield* Effect.match(sendReport(link, report), {
      onSuccess: () => undefined,
      onFailure: ({ message }) => message
    })
  })
