import { type CliCommand, withSubcommands } from "../../command.ts"
import { add, remove } from "./change.ts"
import { listAs } from "./list.ts"
import { create } from "./new.ts"

export const plugins: CliCommand = withSubcommands(
  listAs({
    name: "plugins",
    summary: "List, add, remove or start plugins: your own hooks, sinks and agents",
    examples: ["hookline plugins", ...add.examples, ...create.examples]
  }),
  [
    listAs({ name: "list", summary: "Show what is loaded, and what is wrong", examples: ["hookline plugins list"] }),
    add,
    remove,
    create
  ]
)
