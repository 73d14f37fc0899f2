// An editor's side of ACP on plain lines, which checks each message that it gets against the SDK's schema.
import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { createInterface } from "node:readline"
import Ajv from "ajv/dist/2020.js"
import { expect, onTestFinished } from "vitest"

const schema = JSON.parse(
  readFileSync(createRequire(import.meta.url).resolve("@agentclientprotocol/sdk/schema/v1/schema.json"), "utf8")
)
const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(schema, "acp")

/** The root schema accepts any params, so a message is held to the definition of its method. */
export const faultsIn = (method: string, value: unknown, isResponse: boolean) => {
  const [name] = Object.entries(schema.$defs).find(
    ([key, definition]) => definition["x-method"] === method && key.endsWith("Response") === isResponse
  )
  const validate = ajv.getSchema(`acp#/$defs/${name}`)
  return validate(value) ? [] : [{ method, value, errors: validate.errors.slice(0, 3) }]
}

/** Starts `hookline acp ...`. `choose` gives the kind of option with which to answer a permission request. */
export const openEditor = async (
  machine,
  args,
  { env = {}, choose = (_params) => "allow_once", validate = true } = {}
) => {
  const bridge = machine.hookline(["acp", ...args], { input: null, env })
  const write = (message) => bridge.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  const [updates, permissions, faults, waiting] = [[], [], [], new Map()]
  createInterface(bridge.child.stdout).on("line", (line) => {
    const { id, method, params, result, error } = JSON.parse(line)
    const request = method ? undefined : waiting.get(id)
    if (validate && (method || result)) faults.push(...faultsIn(method ?? request.method, params ?? result, !method))
    if (!method) return request?.resolve(result ?? { error })
    if (method === "session/update") return updates.push(params.update)
    if (method !== "session/request_permission")
      return write({ id, error: { code: -32601, message: "Method not found" } })
    permissions.push(params)
    const kind = choose(params)
    write({
      id,
      result: {
        outcome: { outcome: "selected", optionId: params.options.find((option) => option.kind === kind).optionId }
      }
    })
  })
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(waiting.size + 1, { method, resolve })
      write({ id: waiting.size, method, params })
    })
  const close = () => {
    bridge.child.stdin.end()
    return bridge
  }
  onTestFinished(async () => {
    await close()
    expect(faults).toEqual([])
  })
  return {
    bridge,
    write,
    request,
    close,
    updates,
    permissions,
    initialized: await request("initialize", { protocolVersion: 1, clientCapabilities: {} }),
    newSession: async (mcpServers = []) =>
      (await request("session/new", { cwd: machine.project, mcpServers })).sessionId,
    prompt: (sessionId, text) => request("session/prompt", { sessionId, prompt: [{ type: "text", text }] }),
    said: (kind = "agent_message_chunk") =>
      updates.flatMap((update) => (update.sessionUpdate === kind ? update.content.text : [])).join(""),
    /** Each call, with all of its updates merged. */
    calls: () => [
      ...updates
        .filter((update) => update.toolCallId)
        .reduce((all, update) => all.set(update.toolCallId, { ...all.get(update.toolCallId), ...update }), new Map())
        .values()
    ]
  }
}
