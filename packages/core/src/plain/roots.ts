import { isAbsolute } from "node:path"
import * as Effect from "effect/Effect"
import { isString } from "effect/Predicate"
import { FileError, messageOf } from "../errors.ts"
import { expandHome } from "../expand-home.ts"
import type { History } from "../history.ts"
import { Host, type HostService } from "../host.ts"

/** A value, or a Promise of one. */
export type Awaitable<A> = A | PromiseLike<A>

/** The machine, as plain code sees it. */
export type PlainHost = Pick<HostService, "platform" | "home" | "env" | "path">

/** The folders or files in which an agent keeps its history. Each is absolute or starts with `~/`, and need not exist. */
export type Roots =
  Awaitable<ReadonlyArray<string>> | ((host: PlainHost) => Awaitable<ReadonlyArray<string>>) | History["roots"]

const whole = (roots: unknown, host: PlainHost): ReadonlyArray<string> => {
  if (!Array.isArray(roots) || !roots.every(isString))
    throw new Error(`\`roots\` must give a list of paths, not ${JSON.stringify(roots)}`)
  return roots.map((root) => {
    const expanded = expandHome(root, host)
    if (expanded !== root || isAbsolute(root)) return expanded
    throw new Error(`\`roots\` has "${root}", which must be absolute or start with ~/`)
  })
}

/** Any form of roots as an Effect. */
export const toRoots = (agent: string, roots: Roots): History["roots"] =>
  Effect.isEffect(roots)
    ? (roots as History["roots"])
    : Effect.flatMap(Host, (host) =>
        Effect.tryPromise({
          try: async () => whole(await (typeof roots === "function" ? roots(host) : roots), host),
          catch: (cause) =>
            new FileError({ path: `${agent}'s history`, reason: `cannot be found: ${messageOf(cause)}`, cause })
        })
      )
