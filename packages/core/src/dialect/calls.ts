import type { Tool, ToolResult } from "../event.ts"
import { type Fields, recordsOf, stringOf } from "../input/values.ts"
import type { Observation } from "../observation.ts"

/** The calls of one transcript or run, whose results name them only by id. */
export interface OpenCalls {
  readonly request: (tool: Tool) => Observation
  /** A result whose request was not seen has only its id, by which another route may complete it. */
  readonly finish: (id: unknown, resultOf: (tool: Tool) => ToolResult) => Observation
}

/** Remembers each call until its result comes. */
export const openCalls = (): OpenCalls => {
  const open = new Map<unknown, Tool>()
  return {
    request: (tool) => {
      open.set(tool.id, tool)
      return { type: "tool.requested", tool }
    },
    finish: (id, resultOf) => {
      const tool = open.get(id) ?? { id: stringOf(id), name: "unknown", kind: "other" }
      open.delete(id)
      return { type: "tool.finished", tool: { ...tool, ...resultOf(tool) } }
    }
  }
}

/** A message or a thought, unless it is blank. */
export const said = (type: "message" | "thought", text: unknown): ReadonlyArray<Observation> =>
  typeof text === "string" && text.trim() !== "" ? [{ type, text }] : []

/** The texts in a list of content blocks, as one. */
export const textIn = (content: unknown): string | undefined =>
  stringOf(content) ??
  stringOf(
    recordsOf(content)
      .flatMap(({ text }) => stringOf(text) ?? [])
      .join("\n")
  )

/** How an agent names its calls and their results in the content blocks of Anthropic's Messages API. */
export interface BlockReading {
  readonly toolOf: (use: Fields) => Tool
  readonly resultOf: (tool: Tool, result: Fields) => ToolResult
}

/** Reads such messages in order: the model's text, thoughts and calls, and the results. A user's text is left to the caller. */
export const blockReader = ({ toolOf, resultOf }: BlockReading): ((message: Fields) => ReadonlyArray<Observation>) => {
  const { request, finish } = openCalls()
  return ({ role, content }) =>
    recordsOf(content).flatMap((block) => {
      if (block.type === "tool_use") return request(toolOf(block))
      if (block.type === "tool_result") return finish(block.tool_use_id, (tool) => resultOf(tool, block))
      if (role !== "assistant") return []
      return block.type === "thinking" ? said("thought", block.thinking) : said("message", block.text)
    })
}
