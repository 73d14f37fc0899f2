import { type Fields, fieldsOf, type Notice, stringOf } from "@hookline/core/adapter"

/** Over ACP, Copilot 1.0.102 sends each as one chunk of text with its level in front, and then answers `end_turn`. */
export const noticeOf = (chunk: string): Notice | undefined => {
  const [, level, text] = /^(Error|Warning|Info): (\S.*)$/s.exec(chunk) ?? []
  if (text === undefined) return undefined
  if (level === "Error") return { text, ends: "failed" }
  return { text, ends: text.startsWith("Operation cancelled") ? "cancelled" : undefined }
}

export const subagentOf = ({ _meta }: Fields): string | undefined =>
  stringOf(fieldsOf(fieldsOf(_meta)["github.com/copilot"]).agentId)

export const delegates = ({ rawInput }: Fields): boolean => {
  const { agent_type, mode } = fieldsOf(rawInput)
  return agent_type !== undefined && mode !== "background"
}
