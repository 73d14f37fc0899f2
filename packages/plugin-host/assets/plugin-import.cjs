// Imports plugins. It is not bundled, since code that is run from V8's cache cannot use import().
const modules = require("node:module")
const { pathToFileURL } = require("node:url")

const register = async (data) => {
  const url = new URL("plugin-resolve.mjs", pathToFileURL(__filename))
  if (!modules.registerHooks) return modules.register(url, { data })
  const { initialize, load, resolve } = await import(url)
  initialize(data)
  modules.registerHooks({ load, resolve })
}

let registered

exports.importPlugin = async (path, settings) => {
  registered ??= register(settings)
  await registered
  return import(pathToFileURL(path))
}

// From a thread of its own, which a plugin's endless loop does not stop. The parent names itself, since it may be gone
// before this process can ask for it. One that has ended but is not yet reaped still takes a signal.
exports.endWithParent = () => {
  const parent = Number(process.env.HOOKLINE_PARENT_PID ?? process.ppid)
  delete process.env.HOOKLINE_PARENT_PID
  const isThere = `process.ppid === ${parent} && process.kill(${parent}, 0)`
  const check = `try { if (${isThere}) return } catch {} process.kill(process.pid, "SIGKILL")`
  ;new (require("node:worker_threads").Worker)(`setInterval(() => { ${check} }, 2000)`, { eval: true }).unref()
}

// Run as a program it is a trial: it names the files that the plugin imports, and then says that the import ended.
if (require.main === module) {
  const [path, core] = process.argv.slice(2)
  const { writeSync } = require("node:fs")
  const finish = () => {
    writeSync(3, "ended\n")
    process.exit()
  }
  process.on("uncaughtException", () => {})
  exports.endWithParent()
  // Waits out an import that never settles.
  setTimeout(() => process.exit(), 30_000)
  exports.importPlugin(path, { core, traceTo: 3 }).then(finish, finish)
}
