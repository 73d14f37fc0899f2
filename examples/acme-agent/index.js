// A whole agent in one file: its hooks, their installer and its history. hookline supplies the one package that it imports.
// The agent is invented. It runs the commands in .acme/hooks.json with JSON on stdin, and exit 2 refuses a call.
import { existsSync } from "node:fs"
import { definePlugin, defineTranslator, describeTool, exitReply, exitResult, kindsByName } from "@hookline/core"

/**
 * What the agent sends to a hook, and what it writes as a line of its history.
 *
 * @typedef {{ id: string, tool: string, args: unknown }} Call
 * @typedef {{ chat: string, folder: string, text: string, call: Call, result: { code: number, text: string } }} Shared
 * @typedef {Shared & { hook: string }} Payload
 * @typedef {Shared & { kind: string, at: string, id: string, model: string, tokens: { in: number, out: number } }} Line
 */

const kindOf = kindsByName({ shell: ["run"], read: ["open"], edit: ["save"] })

/** Hooks and history describe a call alike and with the same id, so that it counts once. @param {Shared} record */
const toolOf = ({ call, folder }) =>
  describeTool({ id: call.id, name: call.tool, kind: kindOf(call.tool), input: call.args, cwd: folder })

/** @param {Shared} record */
const resultOf = (record) => ({ ...toolOf(record), ...exitResult(record.result.code, record.result.text) })

export const translator = defineTranslator({
  agent: "acme",
  schema: (payload) => /** @type {Payload} */ (payload),
  eventOf: ({ hook }) => hook,
  common: ({ chat, folder }) => ({ session: chat, cwd: folder }),
  hooks: {
    prompt: { records: ["prompt.submitted"], read: ({ text }) => [{ type: "prompt.submitted", text }] },
    beforeCall: {
      records: ["tool.requested"],
      enforces: ["deny"],
      read: (payload) => [{ type: "tool.requested", tool: toolOf(payload) }]
    },
    afterCall: { records: ["tool.finished"], read: (payload) => [{ type: "tool.finished", tool: resultOf(payload) }] },
    done: { records: ["turn.ended"] }
  },
  render: ({ reason = "" }) => exitReply(reason),
  example: (call) => ({
    event: "beforeCall",
    payload: {
      hook: "beforeCall",
      chat: "example",
      folder: call.cwd,
      call: {
        id: "1",
        tool: { shell: "run", read: "open", edit: "save" }[call.kind],
        args: call.kind === "shell" ? { command: call.command } : { path: call.path }
      }
    }
  })
})

/** @type {(place: import("@hookline/core").Place, host: import("@hookline/core").PlainHost) => import("@hookline/core").SettingsFile} */
const hooksFile = ({ scope, project }, { home, path }) => ({
  path: path.join(scope === "user" ? home : project, ".acme", "hooks.json"),
  format: "json"
})

export default definePlugin({
  id: "acme",
  agent: { name: "Acme Agent", tools: kindOf.names, gaps: ["A hook cannot ask the user, so `ask` denies."] },
  translator,
  installer: {
    detect: ({ home, path }) => existsSync(path.join(home, ".acme")),
    files: (place, host) => [hooksFile(place, host)],
    plan: (request, host) => [
      {
        file: hooksFile(request, host),
        entries: Object.keys(translator.hooks).map((hook) => ({
          at: ["hooks", hook],
          value: { command: request.command(hook).text }
        }))
      }
    ]
  },
  history: {
    roots: ["~/.acme/chats"],
    isHistoryFile: (path) => path.endsWith(".jsonl"),
    async *read({ records, unknown }) {
      for await (const record of records()) {
        const line = /** @type {Line} */ (record)
        const { kind, text, model, tokens } = line
        const common = { session: line.chat, cwd: line.folder, time: line.at }
        if (kind === "user") {
          yield { ...common, type: "prompt.submitted", text }
        } else if (kind === "call") {
          yield { ...common, type: "tool.requested", tool: toolOf(line) }
          yield { ...common, type: "tool.finished", tool: resultOf(line) }
        } else if (kind === "reply") {
          const counts = { key: line.id, input: tokens.in, output: tokens.out }
          yield { ...common, type: "message", model, text }
          yield { ...common, type: "usage.reported", model, usage: { scope: "response", ...counts } }
        } else {
          unknown(kind)
        }
      }
    }
  }
})
