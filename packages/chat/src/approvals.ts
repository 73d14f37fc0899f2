import type { PermissionOption } from "@agentclientprotocol/sdk"
import * as Effect from "effect/Effect"
import { newId } from "./ids.ts"
import type { Permission, Publish, Reply } from "./wire.ts"

/** One chat's questions to its user. */
export interface Approvals {
  /** Waits for a reply, and gives the id of the agent's option for it. If interrupted, the question is withdrawn. */
  readonly ask: (
    question: Omit<Permission, "id">,
    options: ReadonlyArray<PermissionOption>
  ) => Effect.Effect<string | undefined>
  readonly open: () => ReadonlyArray<Permission>
  readonly reply: (id: string, reply: Reply) => void
  /** Ends the questions of a turn that is over. */
  readonly withdraw: () => void
}

const kinds = { once: ["allow_once"], always: ["allow_always", "allow_once"], reject: ["reject_once"] } as const

export const makeApprovals = (publish: Publish): Approvals => {
  const open = new Map<string, { readonly request: Permission; readonly settle: (reply?: Reply) => void }>()
  /** For an agent that has no "always" of its own: exactly what was allowed, for this chat. */
  const standing = new Set<string>()

  const close = (requestID: string, reply?: Reply) => {
    const question = open.get(requestID)
    if (!question) return
    open.delete(requestID)
    publish("permission.replied", { sessionID: question.request.sessionID, requestID, reply: reply ?? "reject" })
    question.settle(reply)
  }

  return {
    open: () => Array.from(open.values(), ({ request }) => request),
    reply: close,
    withdraw: () => {
      for (const id of open.keys()) close(id)
    },
    ask: (question, options) =>
      Effect.async((resume) => {
        const subject = JSON.stringify([question.permission, question.always])
        const optionFor = (reply: Reply) =>
          kinds[reply].flatMap((kind) => options.filter((option) => option.kind === kind))[0]
        if (standing.has(subject)) return resume(Effect.succeed(optionFor("once")?.optionId))
        const request = { id: newId("per"), ...question }
        const settle = (reply?: Reply) => {
          const option = reply && optionFor(reply)
          if (reply === "always" && option?.kind === "allow_once") standing.add(subject)
          resume(Effect.succeed(option?.optionId))
        }
        open.set(request.id, { request, settle })
        publish("permission.asked", request)
        return Effect.sync(() => close(request.id))
      })
  }
}
