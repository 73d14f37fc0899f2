import type { TranslatorService } from "@hookline/core"
import { opencode } from "./editions.ts"
import { hooks } from "./hooks.ts"
import { translatorOf } from "./translators.ts"
import { hooks as secondHooks } from "./v2/hooks.ts"

/** What hookline's plugin sends from OpenCode 1 and 2, and the replies that it understands. */
export const translator: TranslatorService = translatorOf(opencode, { ...hooks, ...secondHooks })
