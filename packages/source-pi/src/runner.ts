import type { RunnerService } from "@hookline/core"
import { fieldsOf, type Headless, stringOf } from "@hookline/core/adapter"

const follow: Headless["follow"] = () => (line) => {
  const { type, delta } = fieldsOf(line.assistantMessageEvent)
  const text = stringOf(delta)
  if (text && type === "text_delta") return [{ type: "text", text }]
  return text && type === "thinking_delta" ? [{ type: "thought", text }] : []
}

/** Runs pi headless, since it has no ACP. It never asks for permission, so the first mode only reads. */
export const runner: RunnerService = {
  programs: ["pi"],
  install: "Install it with `npm install -g @earendil-works/pi-coding-agent`.",
  signIn: "Run `pi` in a terminal and enter /login, or set a provider's key.",
  headless: {
    modes: [
      { id: "read", name: "Read only" },
      { id: "all", name: "Run everything without asking" }
    ],
    models: [],
    takesMcpServers: false,
    start: ({ prompt, session, resume = session, mode, model }) => ({
      args: [
        ...["--mode", "json", "--session-id", resume],
        ...(mode === "all" ? [] : ["--tools", "read,grep,find,ls"]),
        ...(model ? ["--model", model] : [])
      ],
      input: prompt
    }),
    follow
  }
}
