import { join, resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { Host } from "@hookline/core"
import * as Effect from "effect/Effect"
import { bundle, core } from "../../bundle.ts"
import { type CliCommand, defineCommand } from "../../command.ts"
import { Failure, refuseIf } from "../../errors.ts"
import { optionalArgument } from "../../flags.ts"

const isTest = (path: string): boolean => /\.test\.m?[jt]s$/.test(path)

const passes = (files: ReadonlyArray<string>, scratch: string) =>
  Effect.async<boolean>((resume, signal) => {
    const args = ["--test-reporter=spec", join(bundle.folder, "assets", "plugin-test.cjs"), core, ...files]
    const env = { ...process.env, TMPDIR: scratch, TEMP: scratch }
    process
      .getBuiltinModule("node:child_process")
      .spawn(process.execPath, args, { env, signal, stdio: "inherit" })
      .on("error", (error) => resume(Effect.die(error)))
      .on("close", (code) => resume(Effect.succeed(code === 0)))
  })

export const test: CliCommand = defineCommand(
  {
    name: "test",
    summary: "Run a plugin's tests, with nothing installed beside it",
    details:
      "It runs the *.test.js and *.test.ts files of a folder and its test folder, and supplies @hookline/core and @hookline/testkit.",
    examples: ["hookline plugins test ./acme"]
  },
  { word: optionalArgument("path", "A folder or one test file; the default is this folder") },
  ({ word = "." }) =>
    Effect.gen(function* () {
      const [fs, host, path] = [yield* FileSystem, yield* Host, resolve(word)]
      yield* refuseIf(!(yield* host.exists(path)), `${path} does not exist.`)
      const files = [path, ...(yield* host.list(path)), ...(yield* host.list(join(path, "test")))].filter(isTest)
      yield* refuseIf(files.length === 0, `${path} has no test. Its name must end in .test.js or .test.ts.`)
      const scratch = yield* fs.makeTempDirectoryScoped({ prefix: "hookline-tests-" })
      if (!(yield* passes(files, scratch))) return yield* new Failure({ message: "" })
    }).pipe(Effect.scoped)
)
