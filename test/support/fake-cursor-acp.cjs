// Stands in for `cursor-agent acp`. The prompt's first word says what it does; nothing is really run.
const { appendFileSync, existsSync, readFileSync } = require("node:fs")
const { randomUUID } = require("node:crypto")
const { join } = require("node:path")
const { createInterface } = require("node:readline")

const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
const fileOf = (sessionId) => join(process.env.HOME, `chat-${sessionId}`)
const promptsOf = (sessionId) => readFileSync(fileOf(sessionId), "utf8").split("\n").slice(0, -1)
const waiting = new Map()
const heard = (key) => new Promise((resolve) => waiting.set(key, resolve))
const chosen = { model: "auto", mode: "agent" }

const offer = () => ({
  modes: { currentModeId: chosen.mode, availableModes: ["agent", "plan"].map((id) => ({ id, name: id })) },
  configOptions: [
    {
      ...{ id: "llm", name: "Model", category: "model", type: "select", currentValue: chosen.model },
      options: ["auto", "large", "retired"].map((value) => ({ value, name: value }))
    }
  ]
})

const update = (sessionId, sessionUpdate, fields) =>
  send({ method: "session/update", params: { sessionId, update: { sessionUpdate, ...fields } } })
const say = (sessionId, ...texts) => {
  for (const text of texts) update(sessionId, "agent_message_chunk", { content: { type: "text", text } })
}

const begin = (sessionId, command) => {
  const toolCallId = randomUUID()
  update(sessionId, "tool_call", { toolCallId, title: command, kind: "execute", rawInput: { command } })
  return toolCallId
}

const acts = {
  run: async (sessionId, command) => {
    say(sessionId, "Running ", "it.")
    update(sessionId, "plan", { entries: [{ content: command, status: "in_progress", priority: "high" }] })
    const toolCallId = begin(sessionId, command)
    const options = ["allow_once", "allow_always", "reject_once"].map((kind) => ({
      optionId: `${kind}!`,
      name: kind,
      kind
    }))
    send({
      id: toolCallId,
      method: "session/request_permission",
      params: { sessionId, toolCall: { toolCallId }, options }
    })
    const { optionId } = (await heard(toolCallId)).outcome
    if (!optionId) return "cancelled"
    const isAllowed = optionId.startsWith("allow")
    if (isAllowed) update(sessionId, "tool_call_update", { toolCallId, status: "in_progress" })
    const content = [{ type: "content", content: { type: "text", text: optionId } }]
    update(sessionId, "tool_call_update", { toolCallId, status: isAllowed ? "completed" : "failed", content })
    say(sessionId, "That was it.")
  },
  wait: async (sessionId) => {
    say(sessionId, "Thinking ", "it over")
    await heard(`cancel ${sessionId}`)
    return "cancelled"
  },
  count: async (sessionId) => {
    let count = 0
    const timer = setInterval(() => say(sessionId, `${++count} `), 20)
    await heard(`cancel ${sessionId}`)
    clearInterval(timer)
    return "cancelled"
  },
  deaf: (sessionId) => {
    say(sessionId, "Not listening")
    return heard("never")
  },
  crash: (sessionId) => {
    begin(sessionId, "make")
    process.stdout.write("", () => process.stderr.write("out of memory", () => process.exit(1)))
    return heard("never")
  }
}

const methods = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: { loadSession: true } }),
  "session/new": () => {
    appendFileSync(join(process.env.HOME, "pids"), `${process.pid}\n`)
    return { sessionId: randomUUID(), ...offer() }
  },
  "session/load": ({ sessionId }) => {
    appendFileSync(join(process.env.HOME, "pids"), `${process.pid}\n`)
    if (!existsSync(fileOf(sessionId))) throw new Error("Session not found")
    // As in Cursor, the replay trails the answer.
    setImmediate(() => say(sessionId, ...promptsOf(sessionId).map(() => "(replayed)")))
    return offer()
  },
  "session/set_mode": ({ modeId }) => Object.assign(chosen, { mode: modeId }),
  "session/set_config_option": ({ value }) => {
    if (value === "retired") throw new Error("That model is gone")
    chosen.model = value
    return offer()
  },
  "session/prompt": async ({ sessionId, prompt }) => {
    const text = prompt.map((block) => block.text ?? block.uri).join(" | ")
    appendFileSync(fileOf(sessionId), `${JSON.stringify(text)}\n`)
    const [word, ...rest] = text.split(" ")
    const echo = () => say(sessionId, `${promptsOf(sessionId).length} ${chosen.model} ${chosen.mode}: `, text)
    return { stopReason: (await (acts[word] ?? echo)(sessionId, rest.join(" "))) ?? "end_turn" }
  }
}

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params, result } = JSON.parse(line)
  if (!method) return waiting.get(id)(result)
  if (method === "session/cancel") return waiting.get(`cancel ${params.sessionId}`)?.()
  try {
    send({ id, result: await methods[method](params) })
  } catch ({ message }) {
    send({ id, error: { code: -32602, message } })
  }
})
