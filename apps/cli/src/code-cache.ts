// Compiling a bundle takes longer than running it, and Node 20 keeps no compiled code. This loads before any package.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, join } from "node:path"
import { Script } from "node:vm"
import { homeFiles, pathIn } from "@hookline/home/files"
import { bundle } from "./bundle.ts"

/** A cache starts with a stamp, and then the commands whose code it has. */
const [stampBytes, headBytes] = [64, 256]

/**
 * V8 checks little more than the source's length, so the cache says which build and which Node it is for. The build is
 * the one that the code's first line names: during an upgrade, that may not be this file's.
 */
const stampFor = (firstLine: string): Buffer =>
  Buffer.from(`${firstLine} ${process.version} ${process.arch}`.padEnd(stampBytes))

interface Cache {
  readonly commands: ReadonlyArray<string>
  readonly data: Buffer
}

const readCache = (path: string, stamp: Buffer): Cache | undefined => {
  try {
    // It is code, so under `sudo` another user's is not taken.
    if (statSync(path).uid !== (process.getuid?.() ?? 0)) return undefined
    const bytes = readFileSync(path)
    if (!stamp.equals(bytes.subarray(0, stampBytes))) return undefined
    return {
      commands: bytes.toString("latin1", stampBytes, headBytes).trim().split(" "),
      data: bytes.subarray(headBytes)
    }
  } catch {
    return undefined
  }
}

const writeCache = (
  path: string,
  home: string,
  stamp: Buffer,
  commands: ReadonlyArray<string>,
  script: Script
): void => {
  const temporary = `${path}.${process.pid}`
  try {
    if (statSync(home).uid !== (process.getuid?.() ?? 0)) return
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    const list = Buffer.from(commands.join(" ").padEnd(headBytes - stampBytes))
    writeFileSync(temporary, Buffer.concat([stamp, list, script.createCachedData()]), { mode: 0o600 })
    renameSync(temporary, path)
  } catch {
    try {
      rmSync(temporary)
    } catch {}
  }
}

/** The libraries that everyday commands load. The others are not worth a cache. */
const cachedLibrary = /^\.\/(yaml|genai-prices|luxon|unbash)\.cjs$/

const [opening, closing] = [Buffer.from("(function (require, __filename, __dirname, module) {"), Buffer.from("\n})")]

const libraries = new Map<string, unknown>()

/** This file's own `require` will do, since it lies beside the bundles. Node's modules are found faster without it. */
const load = (id: string, mayWrite: boolean): unknown => {
  if (!cachedLibrary.test(id)) return process.getBuiltinModule(id) ?? require(id)
  if (!libraries.has(id)) libraries.set(id, runCached(basename(id), mayWrite ? "any" : undefined))
  return libraries.get(id)
}

/**
 * Runs one of the bundles with the code that earlier runs compiled, and gives its exports. The first run of each
 * `command` adds its code, but never creates the home for that.
 */
export const runCached = (name: string, command: string | undefined): unknown => {
  const home = process.env.HOOKLINE_HOME || join(homedir(), ".hookline")
  const [file, path] = [join(bundle.folder, "lib", name), pathIn(home, homeFiles.compiledCode, name)]
  const code = readFileSync(file)
  const stamp = stampFor(code.toString("latin1", 0, 15))
  const cache = readCache(path, stamp)
  // Joined as bytes, the text stays outside V8's heap.
  const source = Buffer.concat([opening, code, closing]).toString("latin1")
  const script = new Script(source, { filename: file, cachedData: cache?.data })
  const known = cache && !script.cachedDataRejected ? cache.commands : []
  if (command !== undefined && !known.includes(command))
    process.on("exit", () => writeCache(path, home, stamp, [...known, command], script))
  const loaded = { exports: {} }
  script.runInThisContext()((id: string) => load(id, command !== undefined), file, dirname(file), loaded)
  return loaded.exports
}
