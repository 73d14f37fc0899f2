import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand } from "../command.ts"
import { print } from "../output/print.ts"

const shells = { bash: Command.getBashCompletions, zsh: Command.getZshCompletions, fish: Command.getFishCompletions }

/** Takes the program lazily, since it is part of it. */
export const completions = (program: () => CliCommand): CliCommand =>
  defineCommand(
    {
      name: "completions",
      summary: "Print a shell's completion script",
      examples: [
        "hookline completions bash > ~/.local/share/bash-completion/completions/hookline",
        "hookline completions zsh > ~/.zfunc/_hookline",
        "hookline completions fish > ~/.config/fish/completions/hookline.fish"
      ]
    },
    { shell: Args.withDescription(Args.choice(Object.entries(shells), { name: "shell" }), "bash, zsh or fish") },
    ({ shell }) => Effect.flatMap(shell(program().command, "hookline"), (lines) => print(lines.join("\n")))
  )
