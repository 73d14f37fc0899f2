import { claude } from "./claude.ts"
import { cline } from "./cline.ts"
import { codex } from "./codex.ts"
import { copilot } from "./copilot.ts"
import type { Driver } from "./driver.ts"
import { droid } from "./droid.ts"
import { gemini } from "./gemini.ts"
import { grok } from "./grok.ts"
import { kilo } from "./kilo.ts"
import { kimi } from "./kimi.ts"
import { opencode } from "./opencode.ts"
import { opencode2 } from "./opencode2.ts"
import { pi } from "./pi.ts"
import { qwen } from "./qwen.ts"

/** Every agent that runs offline. */
export const drivers: ReadonlyArray<Driver> = [
  claude,
  codex,
  copilot,
  gemini,
  opencode,
  opencode2,
  kilo,
  cline,
  pi,
  qwen,
  droid,
  grok,
  kimi
]
