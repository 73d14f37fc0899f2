import { serveMcp } from "@hookline/mcp"
import { Answers, type AnswersService } from "@hookline/record"
import * as Effect from "effect/Effect"
import { version } from "../bundle.ts"
import { type CliCommand, defineCommand } from "../command.ts"
import { ownStdout, say } from "../output/print.ts"
import { relayFlag, withAnswers } from "../source.ts"

export const mcp: CliCommand = defineCommand(
  {
    name: "mcp",
    summary: "Serve the record to an agent, as read-only MCP tools on stdin and stdout",
    details: "An agent starts this by itself. `hookline init --mcp` adds it to the agents' settings.",
    examples: ["hookline init --mcp", "hookline mcp"]
  },
  { relay: relayFlag },
  ({ relay: url }) =>
    Effect.gen(function* () {
      if (process.stdin.isTTY)
        yield* say("This waits for an MCP client. `hookline init --mcp` sets one up; Ctrl-C stops.")
      const serve = (relay?: AnswersService) => serveMcp({ version, input: process.stdin, output: ownStdout(), relay })
      yield* url === undefined ? serve() : withAnswers(url, Effect.flatMap(Answers, serve))
    })
)
