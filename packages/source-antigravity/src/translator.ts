import { type Decision, defineTranslator, type Reply, type TranslatorService } from "@hookline/core"
import {
  type Fields,
  fieldsOf,
  type HookDefinition,
  jsonReply,
  listOf,
  type Observation,
  stringOf
} from "@hookline/core/adapter"
import { hashText } from "@hookline/core/support"
import { cwdOf, finished, toolOf } from "./tools.ts"

const rootsOf = ({ workspacePaths }: Fields): ReadonlyArray<string> =>
  listOf(workspacePaths).flatMap((path) => stringOf(path) ?? [])

/** Never the hook's own folder, which is that of `hooks.json`. */
const folderOf = (hook: Fields): string | undefined => rootsOf(hook)[0] ?? stringOf(hook.cwd)

const callIn = (type: "tool.requested" | "tool.finished", hook: Fields): Observation => {
  const call = fieldsOf(hook.toolCall)
  const cwd = cwdOf(call, stringOf(hook.cwd) ?? folderOf(hook))
  const tool = toolOf(hook.stepIdx, call, cwd)
  return { type, cwd, tool: type === "tool.finished" ? finished(tool, stringOf(hook.error)) : tool }
}

const statusOf = ({ error, terminationReason }: Fields): Observation["status"] =>
  stringOf(error) || /error/i.test(String(terminationReason))
    ? "failed"
    : /cancel/i.test(String(terminationReason))
      ? "cancelled"
      : "ok"

const hooks: Readonly<Record<string, HookDefinition<Fields>>> = {
  PreInvocation: {
    records: ["prompt.submitted"],
    enforces: ["context"],
    read: ({ invocationNum, lastUserInput }) => {
      const text = stringOf(lastUserInput)
      // Number 0 comes again, with the same text, when a turn goes on after work in the background.
      const prompt = { type: "prompt.submitted", text, merge: { key: hashText(text ?? "") } } as const
      return [text && !invocationNum ? prompt : { type: "other" }]
    }
  },
  PreToolUse: {
    records: ["tool.requested"],
    enforces: ["deny", "ask", "rewrite"],
    read: (hook) => [callIn("tool.requested", hook)]
  },
  PostToolUse: {
    records: ["tool.finished"],
    // It also fires for steps that are no calls.
    read: (hook) => [hook.toolCall ? callIn("tool.finished", hook) : { type: "other" }]
  },
  Stop: {
    records: ["turn.ended"],
    enforces: ["keep-working"],
    read: (hook) => {
      const continued = hook.continuationActive === true || undefined
      return [{ type: "turn.ended", status: statusOf(hook), error: stringOf(hook.error), continued }]
    }
  }
}

/** Before a call, a reply without a decision denies it. A plain `ask` leaves the call to the user's usual rules. */
const render = ({ action, reason, input, context, keepWorking }: Decision): Reply => {
  if (keepWorking) return jsonReply({ decision: "continue", reason: keepWorking })
  if (context) return jsonReply({ injectSteps: [{ ephemeralMessage: context }] })
  const decision = action === "deny" ? "deny" : action === "ask" ? "force_ask" : "ask"
  return jsonReply({ decision, reason, overwrite: input })
}

/** Before 1.5.4 a payload does not name its event, but its fields tell all but two apart. */
const impliedEvent = (hook: Fields): string | undefined =>
  "toolCall" in hook ? ("error" in hook ? "PostToolUse" : "PreToolUse") : "fullyIdle" in hook ? "Stop" : undefined

/** Antigravity's hook payloads and replies. Its neutral reply is silence: `{}` denies a call. */
export const translator: TranslatorService = defineTranslator<Fields, Fields>({
  agent: "antigravity",
  startsElsewhere: true,
  eventOf: (hook, envelope) => stringOf(hook.hookEventName) ?? envelope.event ?? impliedEvent(hook),
  common: (hook) => ({ session: stringOf(hook.conversationId), cwd: folderOf(hook), model: stringOf(hook.modelName) }),
  rootsOf,
  hooks,
  render,
  withInput: (payload, args) => ({ ...payload, toolCall: { ...fieldsOf(payload.toolCall), args } }),
  enforces: (declared, { payload }) =>
    "CommandLine" in fieldsOf(fieldsOf(payload.toolCall).args) ? declared : declared.filter((one) => one !== "rewrite"),
  example: (call) => ({
    event: "PreToolUse",
    payload: {
      hookEventName: "PreToolUse",
      conversationId: "example",
      workspacePaths: [call.cwd],
      toolCall: {
        name: { shell: "run_command", read: "read_file", edit: "write_file" }[call.kind],
        args: call.kind === "shell" ? { CommandLine: call.command } : { Path: call.path }
      }
    }
  })
})
