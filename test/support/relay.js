// A relay on a scratch machine, started as a user starts it. Plain JavaScript, so that benchmarks can use it too.
import { cli } from "./machine.js"

/** Makes a token in the machine's store. */
export const createToken = async (machine, name, role, options) => {
  const { status, stdout, stderr } = await machine.hookline(["token", "create", name, "--role", role], options)
  if (status !== 0) throw new Error(stderr)
  return stdout.trim()
}

/**
 * Starts `hookline relay`, or another command such as `ui`, on a free port unless `args` name one. `stop` it before
 * the machine is disposed of.
 */
export const startRelay = async (machine, { command = [cli, "relay"], args = [], env } = {}) => {
  const port = args.includes("--port") ? [] : ["--port", "0"]
  const running = machine.run(process.execPath, [...command, ...port, ...args], { env, timeout: 900_000 })
  const link = await new Promise((resolve, reject) => {
    running.child.stdout.once("data", (line) => resolve(line.toString().trim()))
    running.then(({ stderr }) => reject(new Error(`The relay did not start: ${stderr}`)))
  })
  const url = new URL(link).origin
  return {
    url,
    link,
    pid: running.child.pid,
    /** `fetch`, with a token. */
    request: (token, path, { headers, ...init } = {}) =>
      fetch(url + path, { ...init, headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers } }),
    /** Gives its exit status and output. */
    stop: (signal = "SIGTERM") => {
      running.child.kill(signal)
      return running
    }
  }
}
