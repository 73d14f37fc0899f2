import { drainInBackground, followForReader, ImportThreads, serveReader } from "@hookline/record"
import { bundledAgents, Hookline, reportIfDue } from "@hookline/standard"
import * as Effect from "effect/Effect"
import { bundle, core, importThread, script, version } from "./bundle.ts"
import { warn } from "./output/print.ts"
import { program } from "./program.ts"
import { throughRelay } from "./remote/through.ts"
import { withoutSources } from "./services.ts"
import { RelayClient } from "./source.ts"
import { runCommandLine, start } from "./start.ts"

const args = process.argv.slice(2)

/** A broken plugin must not stand in the way of its own removal. */
const isWithoutPlugins = /^(--version|-v|config|daemon|plugins (add|remove|new|test))( |$)/.test(args.join(" "))
const needsNoSources = /^(--help|-h|show|changes|blame|mcp|trust|pause|allow|token)?$/.test(args[0] ?? "")
const services = needsNoSources
  ? withoutSources
  : Hookline.layer({ outside: !isWithoutPlugins && { core, script, onFault: warn } })

const main =
  args[0] === "--drain"
    ? Effect.as(drainInBackground(script, reportIfDue({ bundle, version })), 0)
    : args[0] === "--follow"
      ? followForReader
      : runCommandLine(
          (registry) => program(registry, args.includes("--completions") ? undefined : args[0]),
          args
        ).pipe(
          Effect.provideService(RelayClient, throughRelay),
          Effect.provideService(ImportThreads, { script: importThread, plugins: bundledAgents.map(({ id }) => id) })
        )

if (args[0] === "--read") serveReader(args[1] === "decides" ? services : undefined)
else start(main, services)
