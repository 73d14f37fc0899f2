// Loaded before the CLI by `machine.hookline`. Every test has a new home, so nearly every run would compile the bundle
// again, which is a third of its time. Where the home has no compiled code, this gives V8 code that all tests share.
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require("node:fs")
const { basename, dirname, join } = require("node:path")
const v8 = require("node:v8")
const vm = require("node:vm")

const { Script } = vm
const folder = join(__dirname, "../../node_modules/.cache")

const compile = (source, stamp, path) => {
  v8.setFlagsFromString("--no-lazy")
  const script = new Script(source)
  v8.setFlagsFromString("--lazy")
  const bytes = Buffer.concat([stamp, script.createCachedData()])
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(`${path}.${process.pid}`, bytes)
  renameSync(`${path}.${process.pid}`, path)
  return bytes
}

/** A bundle's first line names its build. */
const sharedCode = (source, name) => {
  const path = join(folder, `${name}-${process.version}.v8`)
  const stamp = Buffer.from(source.slice(0, 64), "latin1")
  const kept = existsSync(path) && readFileSync(path)
  return (kept && stamp.equals(kept.subarray(0, 64)) ? kept : compile(source, stamp, path)).subarray(64)
}

vm.Script = class extends Script {
  #code

  constructor(source, options) {
    const name = basename(options?.filename ?? "")
    const code = /^(cli|readers)\.cjs$/.test(name) ? (options.cachedData ?? sharedCode(source, name)) : undefined
    super(source, code ? { ...options, cachedData: code } : options)
    this.#code = this.cachedDataRejected ? undefined : code
  }

  /** Writing the same code out again would take longer than most runs. */
  createCachedData() {
    return this.#code ?? super.createCachedData()
  }
}
