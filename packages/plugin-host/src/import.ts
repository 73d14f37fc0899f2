import { existsSync, realpathSync } from "node:fs"
import { createRequire } from "node:module"
import { basename, dirname, join, relative, sep } from "node:path"
import type { Readable } from "node:stream"
import { fileURLToPath, pathToFileURL } from "node:url"
import { FileSystem } from "@effect/platform/FileSystem"
import { messageOf, type Plugin } from "@hookline/core"
import { hashOf, writeAtomically } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import { hasProperty } from "effect/Predicate"
import * as Schema from "effect/Schema"
import { Remembered } from "./agents-aside.ts"
import { within } from "./deadline.ts"
import { moduleAt, revisionOf } from "./locate.ts"
import { childVariables } from "./process.ts"

/** With the time for its Layers, below what the launcher waits for a decision. */
const importSeconds = 5
const tooSlow = `it did not load within ${importSeconds} seconds`

/** `assets` lies one folder up from here, in the package and in the bundle alike. */
const importer = (): string => fileURLToPath(new URL("../assets/plugin-import.cjs", import.meta.url))

/** What is known of a plugin's code before this process runs any of it. */
export interface Trial {
  readonly module: string
  /** Its own files, without those of its dependencies. */
  readonly files: ReadonlyArray<string>
  readonly revision: string
  /** Why it must not be imported. */
  readonly objection?: string | undefined
}

const runTrial = (module: string, core: string, cwd: string) =>
  Effect.async<{ readonly lines: ReadonlyArray<string>; readonly objection: string | undefined }>((resume) => {
    const child = process.getBuiltinModule("node:child_process").spawn(process.execPath, [importer(), module, core], {
      cwd,
      env: childVariables(),
      stdio: ["ignore", "ignore", "ignore", "pipe"],
      windowsHide: true
    })
    let text = ""
    const finish = (objection?: string) => {
      clearTimeout(deadline)
      child.kill("SIGKILL")
      resume(Effect.succeed({ lines: text.split("\n"), objection }))
    }
    const deadline = setTimeout(finish, importSeconds * 1000, tooSlow)
    const trace = child.stdio[3] as Readable
    trace.setEncoding("utf8").on("data", (piece: string) => {
      text += piece
      if (text.endsWith("ended\n")) finish()
    })
    child.on("error", () => finish()).on("close", () => finish("it ended the process while loading"))
  })

/**
 * Imports a plugin in a process of its own, once after each change. An endless loop or an exit there would otherwise
 * stop every command and every decision. It also shows which files to watch.
 */
export const tryOut = (location: string, core: string): Effect.Effect<Trial, never, FileSystem | Home> =>
  Effect.gen(function* () {
    const { root } = yield* Home
    const named = moduleAt(location)
    const known = named === location ? [location] : [named, join(location, "package.json")]
    if (!existsSync(named))
      return { module: named, files: known, revision: revisionOf(known), objection: `${named} does not exist` }
    const module = realpathSync(named)
    const cache = (yield* Home).pluginTrial(hashOf(location))
    const last = yield* (yield* FileSystem).readFileString(cache).pipe(
      Effect.flatMap(Schema.decode(Remembered)),
      Effect.orElseSucceed(() => undefined)
    )
    if (last?.module === module && last.revision === revisionOf(last.files)) return last

    const { lines, objection } = yield* runTrial(module, core, root)
    const imported = lines.filter((line) => line.startsWith("file:")).map((url) => fileURLToPath(url))
    const hookline = dirname(fileURLToPath(core)) + sep
    const isOwn = (path: string) =>
      !path.startsWith(hookline) && !relative(module, path).split(sep).includes("node_modules")
    const files = [...new Set([...known, module, ...imported.filter(isOwn)])]
    const trial = { module, files, revision: revisionOf(files), objection }
    // A failure is not remembered, since a busy machine may have caused it.
    if (!objection) yield* Effect.ignore(writeAtomically(cache, JSON.stringify(trial), 0o600))
    return trial
  })

interface Importer {
  readonly importPlugin: (path: string, settings: { readonly core: string }) => Promise<Record<string, unknown>>
  readonly endWithParent: () => void
}

const loadImporter = (): Importer => createRequire(import.meta.url)(importer())

/** Ends this process soon after the one that started it, even in the middle of a plugin's endless loop. */
export const endWithParent = (): void => loadImporter().endWithParent()

const isPlugin = (value: unknown): value is Plugin => hasProperty(value, "id") && hasProperty(value, "apiVersion")

/** With its kind, and its line where the stack has one in the plugin's own files. */
const describeError = (error: unknown, files: ReadonlyArray<string>): string => {
  if (!(error instanceof Error)) return messageOf(error)
  const place = Array.from(error.stack?.matchAll(/(file:\S+?):(\d+):\d+/g) ?? []).find(([, url]) =>
    files.some((file) => pathToFileURL(file).href === url)
  )
  const kind = error.name === "Error" ? "" : `${error.name}: `
  return `${kind}${error.message}${place ? ` (${basename(place[1] ?? "")}:${place[2]})` : ""}`
}

/** The plugin that a module exports, or the reason why there is none. */
export const importPlugin = ({ module, files, objection }: Trial, core: string): Effect.Effect<Plugin, string> =>
  Effect.gen(function* () {
    if (objection) return yield* Effect.fail(objection)
    const exports = yield* Effect.tryPromise({
      try: () => loadImporter().importPlugin(module, { core }),
      catch: (error) => describeError(error, files)
    }).pipe(within(importSeconds))
    const plugin = [exports.default, exports.plugin].find(isPlugin)
    if (!plugin) return yield* Effect.fail("its default export is not the result of defineHook or definePlugin")
    return typeof plugin.id === "string" && /^[a-z0-9][\w.-]*$/i.test(plugin.id)
      ? plugin
      : yield* Effect.fail(`its id ${JSON.stringify(plugin.id)} may have only letters, digits, dots and dashes`)
  })
