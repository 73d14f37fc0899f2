import { type Event, type EventType, eventTypes, isCallRequest, type Tool } from "../event.ts"
import type { Plugin } from "../plugin.ts"
import { suggest } from "../suggest.ts"
import { definePlugin, type PlainGuard } from "./define-plugin.ts"

/** An agent's request to use a tool. */
export type CallRequest = Event & { readonly tool: Tool }

/**
 * One function that is asked before every tool call of every agent. Make it a module's default export, and install it
 * with `hookline plugins add`.
 *
 * @example
 * export default defineHook("no-publish", ({ tool }) => {
 *   if (tool.command?.includes("npm publish")) return { action: "deny", reason: "Releases go through CI." }
 * })
 */
export function defineHook(id: string, decide: PlainGuard<CallRequest>): Plugin
/** The same for other types of event, such as `prompt.submitted` or `turn.ended`. */
export function defineHook(id: string, on: ReadonlyArray<EventType>, decide: PlainGuard): Plugin
export function defineHook(id: string, on: ReadonlyArray<string> | PlainGuard<CallRequest>, last?: PlainGuard): Plugin {
  if (typeof id === "string" && typeof on === "function")
    return definePlugin({ id, guard: (event, context) => (isCallRequest(event) ? on(event, context) : undefined) })
  if (typeof id !== "string" || !Array.isArray(on) || typeof last !== "function")
    throw new TypeError('defineHook takes a name and a function, as in defineHook("my-hook", (event) => {})')
  // A hook for a misspelt type would load, and never be asked.
  for (const type of on)
    if (!eventTypes.includes(type)) throw new TypeError(`There is no event "${type}". ${suggest(type, eventTypes)}`)
  return definePlugin({ id, guard: (event, context) => (on.includes(event.type) ? last(event, context) : undefined) })
}
