import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../command.ts"
import { textFlag } from "../flags.ts"
import { print } from "../output/print.ts"
import { lineFor, printStatusLine } from "../statusline/print.ts"

export const statusline: CliCommand = defineCommand(
  {
    name: "statusline",
    summary: "Print one line for an agent's status bar, from the JSON that it gives on stdin",
    details: "`hookline init --statusline` installs it. At a terminal it prints only today's cost.",
    examples: ["hookline statusline", "hookline init --statusline"]
  },
  { source: textFlag("source", "ID", "The agent that asks") },
  ({ source }) => (process.stdin.isTTY ? print(lineFor(undefined, source)) : Effect.sync(() => printStatusLine(source)))
)
