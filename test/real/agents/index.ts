import { claude } from "./claude.ts"
import { codex } from "./codex.ts"
import { copilot } from "./copilot.ts"
import type { Driver } from "./driver.ts"
import { gemini } from "./gemini.ts"
import { opencode } from "./opencode.ts"

/** Every agent that runs offline. */
export const drivers: ReadonlyArray<Driver> = [claude, codex, copilot, gemini, opencode]
