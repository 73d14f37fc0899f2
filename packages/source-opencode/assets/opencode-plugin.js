// hookline's plugin for OpenCode 1 and 2, and for the forks of 1. `hookline init` writes it anew, so edits are lost.
//
// A reply has any of `{ deny, ask, allow, args, context, keepWorking }`.
// OpenCode takes any exception from a hook for a denial, so the only one that leaves this file is a denial.
import { attempt, makeSender, replaceFields, settings } from "@hookline/core/hook-commands.js"

/** A fork may load OpenCode's plugins, and the reverse. Each has a plugin of its own, which records under its name. */
const isInRelative = () => settings.relatives.some((variable) => process.env[variable] === String(process.pid))

/**
 * If its shutdown is delayed at all, OpenCode 1.19 briefly takes a lock. Should it exit just then, its next start waits
 * a minute for that lock. So the flush lasts until the moment has passed.
 */
const shortestDisposeMs = 300

/** Parts are sent again at every change. A call that succeeds has its own hook; one that fails has only its part. */
const isWorthSending = (part) =>
  part.type === "step-finish" ||
  (part.type === "tool" && part.state.status === "error") ||
  ((part.type === "text" || part.type === "reasoning") && Boolean(part.time?.end))

const addToResult = (output, text) => {
  if (Array.isArray(output.content)) output.content.push({ type: "text", text })
  else output.output = `${output.output ?? ""}\n\n${text}`
}

/** Parts are ordered by id, so this one's extends the last. */
const addToPrompt = ({ message, parts }, text) => {
  const id = `${parts.at(-1).id}h`
  parts.push({ id, sessionID: message.sessionID, messageID: message.id, type: "text", text, synthetic: true })
}

/** OpenCode 1 calls this. */
const server = async (context) => {
  if (isInRelative()) return {}
  const directory = context?.directory
  /** By session: what earlier events said that later ones leave out. */
  const sessions = new Map()
  const sessionOf = (id) => sessions.get(id) ?? sessions.set(id, {}).get(id)
  let servers
  const sender = makeSender()

  const send = (event, sessionID, payload) => {
    const { turn, model, provider, error } = sessionOf(sessionID)
    const known = { directory, turn, model, provider, servers, error }
    return sender.send(event, { ...payload, known }, directory, event.startsWith("event."))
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
    "tool.execute.before": hook("tool.execute.before", (output, { args }) => args && replaceFields(output.args, args)),
    "tool.execute.after": hook("tool.execute.after", (output, { context }) => context && addToResult(output, context)),
    "experimental.session.compacting": hook("experimental.session.compacting"),
    event: (input) => attempt(() => observe(input.event)),
    // OpenCode does not wait for `event`, so the end of the last turn would be lost when it exits.
    dispose: () =>
      attempt(async () => {
        const pause = new Promise((resolve) => setTimeout(resolve, shortestDisposeMs))
        await sender.flush()
        await pause
      })
  }
}

/** One instance of OpenCode 2's plugin serves one folder. It gets every folder's events, but only its own hooks. */
const makeInstance = (context) => {
  const directory = context.location?.directory
  const sender = makeSender()
  /** The sessions of which a hook has told. */
  const sessions = new Map()
  let servers

  const send = (name, value, more) => {
    const { turn, model, provider, parent } = sessions.get(value.sessionID ?? value.data.sessionID)
    const known = { directory, turn, model, provider, parent, servers, time: Date.now(), ...more }
    return attempt(
      () => sender.send(`v2.${name}`, { hook: name, value, known }, directory, name.startsWith("session.")),
      settings.commands[`v2.${name}`].deadlineMs
    )
  }

  /** The first session of a folder is made before the plugin loads, so a session starts at its first hook. */
  const enter = async (sessionID) => {
    if (sessions.has(sessionID)) return sessions.get(sessionID)
    const session = { calls: new Map() }
    sessions.set(sessionID, session)
    const info = await attempt(() => context.session.get({ sessionID }), 2000)
    session.parent = info?.parentID
    session.start = await send("session", { ...info, sessionID })
    return session
  }

  const listServers = async () => {
    servers = (await attempt(() => context.mcp.list(), 2000))?.data?.map(({ name }) => name) ?? servers
  }

  const prompt = async (value) => {
    const [session] = await Promise.all([enter(value.sessionID), listServers()])
    Object.assign(session, { turn: value.messageID, continued: undefined })
    const reply = await send("prompt", value)
    if (typeof reply?.deny === "string") return reply
    value.prompt.text = [value.prompt.text, session.start?.context, reply?.context].filter(Boolean).join("\n\n")
    session.start = undefined
  }

  /** The calls that a script makes come under the script's own id, and are numbered here as its result lists them. */
  const before = async (value) => {
    const { calls } = await enter(value.sessionID)
    const script = calls.get(value.id)?.[0].tool === "execute" ? calls.get(value.id) : []
    const call = { tool: value.tool, input: value.input, nested: script.length || undefined }
    calls.set(value.id, [...script, call])
    call.reply = await send("execute.before", value, { nested: call.nested })
    call.isOver = typeof call.reply?.deny === "string"
    if (call.reply?.args) call.input = value.input = call.reply.args
    return call.reply
  }

  /** It follows `before`, also where OpenCode would not have asked. Its own denials stand. */
  const evaluate = (value) => {
    const calls = sessions.get(value.sessionID)?.calls.get(value.source?.id) ?? []
    const open = calls.filter(({ isOver }) => !isOver)
    const named = open.filter(({ tool }) => tool === value.action)
    const message = (named.length > 0 ? named : open).find(({ reply }) => reply?.ask)?.reply.ask
    if (value.effect === "deny") return
    if (message) Object.assign(value, { effect: "ask", message })
    else if (open.length === 1 && open[0].reply?.allow) value.effect = "allow"
  }

  const after = async (value) => {
    const calls = (await enter(value.sessionID)).calls.get(value.id) ?? []
    const alike = calls.filter(({ tool, isOver }) => tool === value.tool && !isOver)
    const call = alike.find(({ input }) => JSON.stringify(input) === JSON.stringify(value.input)) ?? alike[0] ?? {}
    call.isOver = true
    const reply = await send("execute.after", value, { nested: call.nested })
    if (!reply?.context || !value.result) return
    const { content = [] } = value.result
    const parts = typeof content === "string" ? [{ type: "text", text: content }] : content
    value.result.content = [...parts, { type: "text", text: reply.context }]
  }

  const idle = async (value) => {
    const session = await enter(value.sessionID)
    const reply = await send("experimental.idle", value, { continued: session.continued })
    if (!reply?.keepWorking) return
    session.continued = true
    await context.session.synthetic({ sessionID: value.sessionID, text: reply.keepWorking })
  }

  const observe = (event) => {
    const { type, data } = event
    const session = sessions.get(data?.sessionID)
    if (!session) return
    if (type === "session.step.started")
      Object.assign(session, { model: data.model?.id, provider: data.model?.providerID })
    const [call] = session.calls.get(data.id) ?? []
    if (/^session\.tool\.(success|failed)$/.test(type)) session.calls.delete(data.id)
    // A call's failure does not name it. Where no hook saw the call, history tells of it.
    if (!Object.hasOwn(settings.commands, `v2.${type}`) || (type === "session.tool.failed" && !call)) return
    void send(type, event, call && { tool: call.tool, input: call.input })
  }

  return { prompt, before, evaluate, after, idle, observe, flush: sender.flush }
}

/** OpenCode 2 calls only this. OpenCode 1 calls it too, but with no `tool` in its context. */
const setup = async (context) => {
  if (!context?.tool || !settings.commands["v2.prompt"] || isInRelative()) return
  const { prompt, before, evaluate, after, idle, observe, flush } = makeInstance(context)
  const hook = (work) => async (value) => {
    // Each step has a deadline of its own.
    const reply = await new Promise((resolve) => resolve(work(value))).catch(() => {})
    if (typeof reply?.deny === "string") throw new Error(reply.deny)
  }
  await attempt(() => context.tool.hook("execute.before", hook(before)))
  await attempt(() => context.tool.hook("execute.after", hook(after)))
  await attempt(() => context.permission.hook("evaluate", hook(evaluate)))
  await attempt(() => context.session.hook("prompt", hook(prompt)))
  await attempt(() => context.session.hook("experimental.idle", hook(idle)))
  const subscription = new AbortController()
  const follow = async () => {
    for await (const event of context.event.subscribe({ signal: subscription.signal }))
      void attempt(() => observe(event))
  }
  follow().catch(() => {})
  return async () => {
    await attempt(flush)
    subscription.abort()
  }
}

export default { id: "hookline", server, setup }
