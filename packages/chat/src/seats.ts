import * as Effect from "effect/Effect"
import { ChatError } from "./errors.ts"

/** A chat, as far as its agent's process goes. */
export interface Sitter {
  /** Since when it has had nothing to do, if so. */
  readonly idleSince: () => number | undefined
  /** Ends its agent, unless it has work again. */
  readonly rest: Effect.Effect<void>
}

/** Bounds the number of live agents. */
export interface Seats {
  /** If all are taken, the agent that has been idle longest makes room. */
  readonly take: (sitter: Sitter) => Effect.Effect<void, ChatError>
  readonly leave: (sitter: Sitter) => void
  /** Ends the agents that have been idle since before this time. */
  readonly sweep: (before: number) => Effect.Effect<void>
}

export const makeSeats = (limit: number): Seats => {
  const taken = new Set<Sitter>()
  const idleBefore = (time: number) =>
    [...taken]
      .filter((sitter) => (sitter.idleSince() ?? time) < time)
      .sort((a, b) => Number(a.idleSince()) - Number(b.idleSince()))
  return {
    leave: (sitter) => void taken.delete(sitter),
    sweep: (before) => Effect.forEach(idleBefore(before), ({ rest }) => rest, { discard: true }),
    take: (sitter) =>
      Effect.suspend(() => {
        const isFull = !taken.has(sitter) && taken.size >= limit
        const [idle] = isFull ? idleBefore(Number.POSITIVE_INFINITY) : []
        if (isFull && !idle) {
          const message = `${limit} chats are at work, which is the limit. Wait for one to finish, or stop it.`
          return new ChatError({ reason: "overloaded", message })
        }
        if (idle) taken.delete(idle)
        taken.add(sitter)
        return idle?.rest ?? Effect.void
      })
  }
}
