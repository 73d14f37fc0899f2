import type { TranslatorService } from "@hookline/core"
import { hooks, kilo, translatorOf } from "@hookline/source-opencode/family"

/** What hookline's plugin sends from Kilo, and the replies that it understands: `{ deny, args, context }`. */
export const translator: TranslatorService = translatorOf(kilo, hooks)
