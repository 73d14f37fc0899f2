// Runs before every test file. hookline edits agents' folders, so no test may see the real home or agent variables.
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll } from "vitest"
import { homeVariables } from "./machine.js"

const kept = /^(PATH|LANG|CI|NODE_ENV|VITEST.*|TINYPOOL.*|KILL_ROUNDS|FUZZ_.*|DRIFT_.*|OLD_BASH)$/
/** Without these, Windows starts no program. */
const keptOnWindows = /^(Path|PATHEXT|SystemRoot|SystemDrive|ComSpec|windir)$/i
const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "hookline-test-")))

for (const name of Object.keys(process.env)) if (!kept.test(name) && !keptOnWindows.test(name)) delete process.env[name]
Object.assign(process.env, homeVariables(scratch, scratch))

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))
