// Gives each event to a command, as JSON on stdin, and reads its reply from stdout. `hookline init` puts this text into
// the plugin of every agent that has no command hooks. It runs inside the agent, so it imports only Node's modules.
import { spawn } from "node:child_process"
import { existsSync } from "node:fs"

export const settings = { deadlineMs: 0, commands: {} }

/** A command has recorded its event by now. It may go on to run a rule's, and must not hold up other decisions. */
const longestTurnMs = 1000

/** What some work gives, or undefined if it fails or misses the deadline. An agent may well wait for ever. */
export const attempt = (work, deadlineMs = settings.deadlineMs) =>
  new Promise((resolve) => {
    const timer = setTimeout(resolve, deadlineMs)
    new Promise((settle) => settle(work())).then(resolve, () => resolve()).finally(() => clearTimeout(timer))
  })

/** Runs an event's command and gives its reply. */
const run = async (event, json, directory, isUnawaited) => {
  const { text, argv = ["/bin/sh", "-c", text], deadlineMs } = settings.commands[event]
  // The command looks for a project's policy from its working folder.
  const cwd = existsSync(directory ?? "") ? directory : undefined
  // Windows has no launcher to keep the agent's options from hookline's Node.
  const { NODE_OPTIONS, ...others } = process.env
  const env = process.platform === "win32" ? { ...others, HOOKLINE_KEPT_NODE_OPTIONS: NODE_OPTIONS } : process.env
  // An agent that exits may signal its whole process group, as OpenCode 2 does. Its last events would be lost.
  const detached = isUnawaited && process.platform !== "win32"
  const child = spawn(argv[0], argv.slice(1), {
    cwd,
    env,
    detached,
    stdio: ["pipe", "pipe", "ignore"],
    windowsHide: true
  })
  const stdout = await attempt(
    () =>
      new Promise((resolve, reject) => {
        const chunks = []
        child.on("error", reject).on("close", () => resolve(Buffer.concat(chunks).toString()))
        child.stdout.on("data", (chunk) => chunks.push(chunk))
        child.stdin.on("error", () => {}).end(json)
      }),
    deadlineMs
  )
  if (stdout !== undefined) return JSON.parse(stdout)
  child.stdout?.destroy()
  // Without a pid the command never started, and there is nothing to end.
  if (child.pid) child.kill("SIGKILL")
}

/** `send` gives an event's reply, or undefined where there is none. `flush` waits for all that were sent. */
export const makeSender = () => {
  let queue = Promise.resolve()
  const running = new Set()
  return {
    send: (event, payload, directory, isUnawaited = false) => {
      // Serialised at once, because the agent goes on changing its objects.
      const json = JSON.stringify(payload)
      // One command at a time, so that events are recorded in order.
      const reply = queue.then(() => run(event, json, directory, isUnawaited)).catch(() => {})
      queue = queue.then(() => attempt(() => reply, longestTurnMs))
      running.add(reply)
      return reply.finally(() => running.delete(reply))
    },
    flush: async () => {
      while (running.size > 0) await Promise.all(running)
    }
  }
}

/** For an agent that ignores a new object. */
export const replaceFields = (target, fields) => {
  for (const key of Object.keys(target)) if (!Object.hasOwn(fields, key)) delete target[key]
  Object.assign(target, fields)
}
