import type { CommandHooks } from "@hookline/core/adapter"
import { inputsFor } from "./inputs.ts"
import { list } from "./list.ts"
import { decisionOf } from "./replies.ts"

/** Claude Code's command hooks, for `hooks_from: claude`. */
export const commandHooks: CommandHooks = { list, inputsFor, decisionOf }
