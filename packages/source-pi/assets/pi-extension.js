// hookline's extension for pi. `hookline init` writes it anew, so edits are lost.
//
// A reply has any of `{ deny, ask, input, context, keepWorking }`.
// pi takes an exception in `tool_call` for a denial, so none leaves this file.
import { attempt, makeSender, replaceFields, settings } from "@hookline/core/hook-commands.js"

const noteOf = (content) => ({ customType: "hookline", content, display: false })

export default function hookline(pi) {
  const sender = makeSender()
  /** The input of each call that has started and has had no result. */
  const open = new Map()
  const refused = new Set()
  /** Context that has no way to the model but the next prompt. */
  const waiting = []
  let [unexpanded, continued, hasEnded] = [0, undefined, false]

  /** pi's events name no session, folder or time. */
  const send = (event, { sessionManager, cwd, model, hasUI }, more) => {
    const known = { session: sessionManager.getSessionId(), cwd, model: model?.id, time: Date.now(), hasUI, ...more }
    return attempt(() => sender.send(event.type, { ...event, known }, cwd), settings.commands[event.type].deadlineMs)
  }

  const handlers = {
    session_start: async (event, context) => {
      if (event.reason === "reload") return
      waiting.push(
        (await send(event, context, { parent: context.sessionManager.getHeader?.()?.parentSession }))?.context
      )
    },

    input: async ({ images: _, ...event }, context) => {
      continued = undefined
      hasEnded = false
      const reply = await send(event, context)
      if (typeof reply?.deny === "string") {
        await attempt(() => (context.hasUI ? context.ui.notify(reply.deny, "error") : console.error(reply.deny)))
        return { action: "handled" }
      }
      waiting.push(reply?.context)
      if (event.text.startsWith("/")) unexpanded++
    },

    before_agent_start: () => {
      const content = waiting.splice(0).filter(Boolean).join("\n\n")
      return content ? { message: noteOf(content) } : undefined
    },

    // A skill or a template is stored as what it expands to. Never the system message, which is the vendor's prompt.
    message_end: (event, context) => {
      const { role } = event.message
      if (role === "assistant") hasEnded = false
      else if (role === "user" && unexpanded > 0) unexpanded--
      else return
      void send(event, context)
    },

    tool_execution_start: ({ toolCallId, args }) => void open.set(toolCallId, args),

    tool_call: async (event, context) => {
      const { deny, ask, input } = (await send(event, context)) ?? {}
      const confirm = async () => await context.ui.confirm("hookline", ask)
      if (typeof deny === "string" || (ask && !(await confirm().catch(() => false)))) {
        refused.add(event.toolCallId)
        return { block: true, reason: deny ?? `The user declined this call. ${ask}` }
      }
      if (input) replaceFields(event.input, input)
    },

    tool_result: async (event, context) => {
      open.delete(event.toolCallId)
      const text = (await send(event, context))?.context
      return text ? { content: [...event.content, { type: "text", text }] } : undefined
    },

    // The only end of a call that did not run.
    tool_execution_end: (event, context) => {
      const { toolCallId } = event
      if (open.has(toolCallId))
        void send(event, context, { input: open.get(toolCallId), refused: refused.delete(toolCallId) })
      open.delete(toolCallId)
    },

    agent_before_settle: async ({ type, outcome, entries }, context) => {
      const demand = (await send({ type, outcome }, context, { continued }))?.keepWorking
      hasEnded = !demand
      if (!demand) return
      continued = true
      return { continue: true, entries: [...entries, { type: "custom_message", ...noteOf(demand) }] }
    },

    // A turn that was stopped has had no `agent_before_settle`.
    agent_settled: (event, context) => void (hasEnded || send(event, context)),

    session_before_compact: ({ type }, context) => void send({ type }, context),

    session_shutdown: async (event, context) => {
      if (event.reason !== "reload") void send(event, context)
      await attempt(sender.flush)
    }
  }

  for (const [name, handler] of Object.entries(handlers))
    pi.on(name, (event, context) => new Promise((resolve) => resolve(handler(event, context))).catch(() => {}))
}
