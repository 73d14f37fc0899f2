// Runs before every test file. hookline edits agents' folders, so no test may see the real home or agent variables.
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll } from "vitest"

const kept = /^(PATH|LANG|CI|NODE_ENV|VITEST.*|TINYPOOL.*|KILL_ROUNDS|FUZZ_.*|DRIFT_.*)$/
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "hookline-test-")))

for (const name of Object.keys(process.env)) if (!kept.test(name)) delete process.env[name]
Object.assign(process.env, { HOME: scratch, USERPROFILE: scratch, TMPDIR: scratch })

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))
