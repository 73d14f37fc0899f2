// hookline's plugin for OpenCode 1.x. `hookline init` writes it anew, so edits are lost.
//
// It gives each event to a command, as JSON on stdin, and reads `{ deny, args, context }` from its stdout.
// OpenCode takes any exception from a hook for a denial, so the only one that leaves this file is a denial.
import { spawn } from "node:child_process"
import { existsSync } from "node:fs"

const settings = { deadlineMs: 0, commands: {} }

/**
 * If its shutdown is delayed at all, OpenCode 1.19 briefly takes a lock. Should it exit just then, its next start waits
 * a minute for that lock. So the flush lasts until the moment has passed.
 */
const shortestDisposeMs = 300

/** A command has recorded its event by now. It may go on to run a rule's, and must not hold up other decisions. */
const longestTurnMs = 1000

/** What some work gives, or undefined if it fails or misses the deadline. OpenCode itself would wait for ever. */
const attempt = (work, deadlineMs = settings.deadlineMs) =>
  new Promise((resolve) => {
    const timer = setTimeout(resolve, deadlineMs)
    new Promise((settle) => settle(work())).then(resolve, () => resolve()).finally(() => clearTimeout(timer))
  })

/** Runs an event's command and gives its reply. */
const run = async (event, json, directory) => {
  const { text, argv = ["/bin/sh", "-c", text], deadlineMs } = settings.commands[event]
  // The command looks for a project's policy from its working folder.
  const cwd = existsSync(directory) ? directory : undefined
  const child = spawn(argv[0], argv.slice(1), { cwd, stdio: ["pipe", "pipe", "ignore"], windowsHide: true })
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

/** Parts are sent again at every change. A call that succeeds has its own hook; one that fails has only its part. */
const isWorthSending = (part) =>
  part.type === "step-finish" ||
  (part.type === "tool" && part.state.status === "error") ||
  ((part.type === "text" || part.type === "reasoning") && Boolean(part.time?.end))

/** In place, since OpenCode ignores a new object. */
const rewrite = (output, args) => {
  for (const key of Object.keys(output.args)) if (!Object.hasOwn(args, key)) delete output.args[key]
  Object.assign(output.args, args)
}

const addToResult = (output, text) => {
  if (Array.isArray(output.content)) output.content.push({ type: "text", text })
  else output.output = `${output.output ?? ""}\n\n${text}`
}

/** Parts are ordered by id, so this one's extends the last. */
const addToPrompt = ({ message, parts }, text) => {
  const id = `${parts.at(-1).id}h`
  parts.push({ id, sessionID: message.sessionID, messageID: message.id, type: "text", text, synthetic: true })
}

const server = async (context) => {
  const directory = context?.directory
  /** By session: what earlier events said that later ones leave out. */
  const sessions = new Map()
  const sessionOf = (id) => sessions.get(id) ?? sessions.set(id, {}).get(id)
  let servers
  let queue = Promise.resolve()
  const running = new Set()

  /** One command at a time, so that events are recorded in order. */
  const send = (event, sessionID, payload) => {
    const { turn, model, provider, error } = sessionOf(sessionID)
    // Serialised at once, because OpenCode goes on changing its objects.
    const json = JSON.stringify({ ...payload, known: { directory, turn, model, provider, servers, error } })
    const reply = queue.then(() => run(event, json, directory)).catch(() => {})
    queue = queue.then(() => attempt(() => reply, longestTurnMs))
    running.add(reply)
    return reply.finally(() => running.delete(reply))
  }

  const longestWaitMs = settings.commands["event.session.created"]?.deadlineMs
  /** The reply to a session's start, whose context has no way to the model but the first prompt. */
  const takeStart = (sessionID) => {
    const { start } = sessionOf(sessionID)
    sessionOf(sessionID).start = undefined
    return start
  }

  const hook = (event, apply) => async (input, output) => {
    const start = event === "chat.message" ? await attempt(() => takeStart(input.sessionID), longestWaitMs) : undefined
    const reply = await attempt(() => {
      if (event === "chat.message") {
        const { id: turn, model } = output.message
        Object.assign(sessionOf(input.sessionID), { turn, model: model?.modelID, error: undefined })
      }
      return send(event, input.sessionID, { input, output })
    }, settings.commands[event]?.deadlineMs)
    if (typeof reply?.deny === "string") throw new Error(reply.deny)
    if (start) await attempt(() => apply(output, start))
    if (reply) await attempt(() => apply?.(output, reply))
  }

  const observe = (event) => {
    const { type, properties } = event
    const { info, part, error, sessionID = part?.sessionID ?? info?.sessionID ?? info?.id } = properties
    const name = `event.${type}`
    if (type === "message.updated" && info.modelID)
      Object.assign(sessionOf(sessionID), { model: info.modelID, provider: info.providerID })
    // A fork announces its copies as if they were new, but each is older than the fork.
    if (type === "message.updated" && info.time?.created < sessionOf(sessionID).created)
      sessionOf(sessionID).copied.add(info.id)
    if (!Object.hasOwn(settings.commands, name) || (part && !isWorthSending(part))) return
    const session = sessionOf(sessionID)
    if (part && session.copied?.has(part.messageID)) return
    if (type === "session.created") Object.assign(session, { created: info.time?.created, copied: new Set() })
    if (type === "session.updated" && info.title === session.title) return
    if (info) session.title = info.title
    // A step that finishes after an error means that OpenCode has recovered.
    if (part?.type === "step-finish") session.error = undefined
    const reply = send(name, sessionID, event)
    if (type === "session.created") session.start = reply
    if (type === "session.error") session.error = { name: error?.name, data: { message: error?.data?.message } }
  }

  return {
    config: (config) =>
      attempt(() => {
        servers = config.mcp && Object.keys(config.mcp)
      }),
    "chat.message": hook("chat.message", (output, { context }) => context && addToPrompt(output, context)),
    "tool.execute.before": hook("tool.execute.before", (output, { args }) => args && rewrite(output, args)),
    "tool.execute.after": hook("tool.execute.after", (output, { context }) => context && addToResult(output, context)),
    "experimental.session.compacting": hook("experimental.session.compacting"),
    event: (input) => attempt(() => observe(input.event)),
    // OpenCode does not wait for `event`, so the end of the last turn would be lost when it exits.
    dispose: () =>
      attempt(async () => {
        const pause = new Promise((resolve) => setTimeout(resolve, shortestDisposeMs))
        while (running.size > 0) await Promise.all(running)
        await pause
      })
  }
}

/** OpenCode 2 calls only this. OpenCode 1 calls it too, but with no `tool` in its context. */
const setup = (context) => {
  if (context?.tool) console.error("hookline supports only OpenCode 1.x: nothing is recorded or enforced here.")
}

export default { id: "hookline", server, setup }
