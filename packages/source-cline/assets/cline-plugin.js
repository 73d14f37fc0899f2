// hookline's plugin for Cline. `hookline init` writes it anew, so edits are lost.
//
// A reply has any of `{ deny, input, context }`. Cline loads this file anew for each session.
import { attempt, makeSender, settings } from "@hookline/core/hook-commands.js"

/** Cline gives a hook three seconds. After that it goes on without the answer, and the fifth time it turns the plugin off. */
const patienceMs = 2500

const undecided =
  "hookline is still checking this call, so it was not made. Do other work or wait a little, then make the same call again."

const sender = makeSender()
let [known, hasStarted] = [{}, false]
/** Context that no hook has passed on yet, because it came late or at a hook that takes none. */
const waiting = []
/** The replies that came too late for their calls, by the call's tool and input. */
const late = new Map()
const refused = new Set()

/** The snapshot holds the whole conversation, and names no session. */
const send = (hook, { snapshot: { agentId, parentAgentId, runId } }, fields) => {
  const payload = { hook, ...fields, agentId, parentAgentId, runId, known: { ...known, time: Date.now() } }
  const reply = attempt(() => sender.send(hook, payload, known.cwd), settings.commands[hook].deadlineMs)
  return reply.then((given) => {
    waiting.push(given?.context)
    return given ?? {}
  })
}

/** Undefined if it takes too long. */
const inTime = (reply) => attempt(() => reply, patienceMs)

const withContext = (result) => {
  const appendContext = waiting.splice(0).filter(Boolean).join("\n\n")
  return appendContext ? { ...result, appendContext } : result
}

const callIn = ({ toolCall: { toolCallId, toolName }, input }) => ({ toolCallId, toolName, input })

const hooks = {
  beforeRun: async (context) => {
    const { messages, parentAgentId } = context.snapshot
    const start = hasStarted || parentAgentId ? undefined : send("setup", context)
    hasStarted = true
    const prompt = send("beforeRun", context, { message: messages.at(-1) })
    const [reply] = await Promise.all([inTime(prompt), inTime(start)])
    return typeof reply?.deny === "string" ? { stop: true, reason: reply.deny } : withContext()
  },

  afterModel: (context) => {
    known.model = context.assistantMessage.modelInfo?.id
    void send("afterModel", context, { message: context.assistantMessage })
  },

  beforeTool: async (context) => {
    const call = callIn(context)
    const key = JSON.stringify([call.toolName, call.input])
    const earlier = late.get(key)
    late.delete(key)
    const pending = earlier ?? send("beforeTool", context, call)
    const reply = await inTime(pending)
    if (!reply) late.set(key, pending)
    const reason = reply ? reply.deny : undecided
    if (typeof reason !== "string") return withContext(reply.input && { input: reply.input })
    refused.add(call.toolCallId)
    return withContext({ skip: true, reason })
  },

  afterTool: async (context) => {
    const [call, { result, durationMs }] = [callIn(context), context]
    // A check says nothing of files that were changed after it began.
    if (/^(editor|apply_patch)$/.test(call.toolName) && !refused.has(call.toolCallId)) late.clear()
    await inTime(send("afterTool", context, { ...call, result, durationMs, refused: refused.delete(call.toolCallId) }))
    return withContext()
  },

  afterRun: async (context) => {
    const { status, error } = context.result
    if (!context.snapshot.parentAgentId) late.clear()
    void send("afterRun", context, { status, error: error?.message ?? context.snapshot.lastError })
    await inTime(sender.flush())
  }
}

const contained = (hook) => (context) => new Promise((resolve) => resolve(hook(context))).catch(() => {})

export default {
  name: "hookline",
  manifest: { capabilities: ["hooks"] },
  setup: (_api, context) => {
    known = { session: context?.session?.sessionId, cwd: context?.cwd ?? context?.workspaceInfo?.rootPath }
  },
  hooks: Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, contained(hook)]))
}
