import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand, withSubcommands } from "../../command.ts"
import { UsageError } from "../../errors.ts"
import { check } from "./check.ts"
import { explain } from "./explain.ts"
import { init } from "./init.ts"
import { replay } from "./replay.ts"
import { test } from "./test.ts"

const subcommands = [init, check, explain, test, replay]

const about = {
  name: "policy",
  summary: "Start, check and try the rules that every agent works under",
  examples: subcommands.flatMap(({ examples }) => examples.slice(0, 1))
}

const message = `Name one of ${subcommands.map(({ name }) => name).join(", ")}. See \`hookline policy --help\`.`

export const policy: CliCommand = withSubcommands(
  defineCommand(about, {}, () => Effect.fail(new UsageError({ message }))),
  subcommands
)
