import * as Effect from "effect/Effect"
import { micromark } from "micromark"
import { gfm, gfmHtml } from "micromark-extension-gfm"
import { parse } from "parse5"
import { renderSession } from "../src/index.ts"

const time = "2026-03-04T05:06:07.000Z"

export const prompt = (text?: string) => ({ type: "prompt.submitted", text })
export const reply = (text?: string) => ({ type: "message", text })
export const shell = (command: string, outcome = "ok", result = {}) => ({
  type: "tool.finished",
  tool: { name: "Bash", kind: "shell", command, outcome, ...result }
})
export const edit = (path: string, old_string: string, new_string: string, outcome = "ok") => ({
  type: "tool.finished",
  tool: { name: "Edit", kind: "edit", paths: [path], input: { old_string, new_string }, outcome }
})

export const sessionOf = (events, fields = {}) => ({
  ...{ agent: "acme", session: "s1", cwd: "/home/dev/shop", startedAt: time, endedAt: time, ...fields },
  events: events.map((event) => ({ time, ...event }))
})

export const render = (session, options = {}) =>
  Effect.runPromise(renderSession(session, { format: "markdown", ...options }))

/** By a parser that the product does not use, with all its own protection off. */
export const asHtml = (markdown: string) =>
  micromark(markdown, {
    ...{ allowDangerousHtml: true, allowDangerousProtocol: true },
    ...{ extensions: [gfm()], htmlExtensions: [gfmHtml()] }
  })

const nodesIn = (node, within: Array<string>) =>
  (node.childNodes ?? []).flatMap((child) => [{ ...child, within }, ...nodesIn(child, [...within, child.nodeName])])

/** Every node of a page's body as a browser reads it, with the names of the elements that it is in. */
export const nodesOf = (html: string) =>
  nodesIn(
    nodesIn(parse(html), []).find(({ nodeName }) => nodeName === "body"),
    []
  )
