// Compiling a bundle takes longer than running it, and Node 20 keeps no compiled code. This loads before any package.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join } from "node:path"
import { Script } from "node:vm"
import { homeFiles, pathIn } from "@hookline/home/files"
import { bundle } from "./bundle.ts"

/**
 * V8 checks little more than the source's length, so the cache says which build and which Node it is for. The build is
 * the one that the code's first line names: during an upgrade, that may not be this file's.
 */
const stampFor = (code: string): Buffer =>
  Buffer.from(`${code.slice(0, 15)} ${process.version} ${process.arch}`.padEnd(64))

const readCache = (path: string, stamp: Buffer): Buffer | undefined => {
  try {
    // It is code, so under `sudo` another user's is not taken.
    if (statSync(path).uid !== (process.getuid?.() ?? 0)) return undefined
    const bytes = readFileSync(path)
    return stamp.equals(bytes.subarray(0, stamp.length)) ? bytes.subarray(stamp.length) : undefined
  } catch {
    return undefined
  }
}

const writeCache = (path: string, home: string, stamp: Buffer, script: Script): void => {
  const temporary = `${path}.${process.pid}`
  try {
    if (statSync(home).uid !== (process.getuid?.() ?? 0)) return
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    writeFileSync(temporary, Buffer.concat([stamp, script.createCachedData()]), { mode: 0o600 })
    renameSync(temporary, path)
  } catch {
    try {
      rmSync(temporary)
    } catch {}
  }
}

/** This file's own `require` will do, since it lies beside the bundles. Node's modules are found faster without it. */
const load = (id: string): unknown => process.getBuiltinModule(id) ?? require(id)

/** Runs one of the bundles with the code that an earlier run compiled. It never creates the home for that. */
export const runCached = (name: string, mayWrite: boolean): void => {
  const home = process.env.HOOKLINE_HOME || join(homedir(), ".hookline")
  const [file, cache] = [join(bundle.folder, "lib", name), pathIn(home, homeFiles.compiledCode, name)]
  const code = readFileSync(file, "latin1")
  const stamp = stampFor(code)
  const cachedData = readCache(cache, stamp)
  const source = `(function (require, __filename, __dirname) {${code}\n})`
  const script = new Script(source, { filename: file, cachedData })
  if (mayWrite && (!cachedData || script.cachedDataRejected))
    process.on("exit", () => writeCache(cache, home, stamp, script))
  script.runInThisContext()(load, file, dirname(file))
}
