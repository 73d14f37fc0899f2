import { createRequire } from "node:module"
import { fileURLToPath } from "node:url"
import * as Command from "@effect/cli/Command"
import * as ValidationError from "@effect/cli/ValidationError"
import * as NodeContext from "@effect/platform-node/NodeContext"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import { messageOf, Registry } from "@hookline/core"
import { runHookProgram } from "@hookline/hook-runtime"
import { serveReader, withRecord } from "@hookline/record"
import { Hookline } from "@hookline/standard"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import { relayFlags } from "./flags.ts"
import { startRelay } from "./relay.ts"

const { version } = createRequire(import.meta.url)("../package.json") as { readonly version: string }

const script = fileURLToPath(import.meta.url)

/** Taken now, since plugins get another that leads to stderr. */
const writeStdout = process.stdout.write.bind(process.stdout)
const warn = (message: string): void => console.error(`hookline-relay: ${message}`)

const services = Hookline.layer({ outside: { script, onFault: warn } })

const relay = Command.make("hookline-relay", relayFlags, (flags) =>
  Effect.tap(Registry, ({ failures }) =>
    failures.forEach(({ message }) => warn(`A plugin did not load: ${message}`))
  ).pipe(
    Effect.zipRight(startRelay({ ...flags, version, decider: [script, "--read"] })),
    Effect.map((url) => writeStdout(`${url}\n`)),
    Effect.zipRight(Effect.never),
    Effect.scoped,
    withRecord,
    Effect.provide(services)
  )
)

if (process.argv[2] === "--read") serveReader(services)
else if (process.argv[2] === "--plugins")
  runHookProgram({ services: () => Hookline.layer({ outside: { forHooks: true } }), script, build: version })
else
  Command.run(relay, { name: "hookline-relay", version })(process.argv).pipe(
    Effect.tapError((error) =>
      ValidationError.isValidationError(error) ? Effect.void : Console.error(`hookline-relay: ${messageOf(error)}`)
    ),
    Effect.provide(NodeContext.layer),
    NodeRuntime.runMain({ disableErrorReporting: true, disablePrettyLogger: true })
  )
