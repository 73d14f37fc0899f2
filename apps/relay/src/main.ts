import { createRequire } from "node:module"
import * as Command from "@effect/cli/Command"
import * as ValidationError from "@effect/cli/ValidationError"
import * as NodeContext from "@effect/platform-node/NodeContext"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import { messageOf } from "@hookline/core"
import { bundledPlugins, servicesWith, withRecord } from "@hookline/standard"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import { relayFlags } from "./flags.ts"
import { startRelay } from "./relay.ts"

const { version } = createRequire(import.meta.url)("../package.json") as { readonly version: string }

const relay = Command.make("hookline-relay", relayFlags, (flags) =>
  startRelay({ ...flags, version }).pipe(
    Effect.flatMap(Console.log),
    Effect.zipRight(Effect.never),
    Effect.scoped,
    withRecord,
    Effect.provide(servicesWith(bundledPlugins))
  )
)

Command.run(relay, { name: "hookline-relay", version })(process.argv).pipe(
  Effect.tapError((error) =>
    ValidationError.isValidationError(error) ? Effect.void : Console.error(`hookline-relay: ${messageOf(error)}`)
  ),
  Effect.provide(NodeContext.layer),
  NodeRuntime.runMain({ disableErrorReporting: true, disablePrettyLogger: true })
)
