import { basename } from "node:path"
import { defineJsonlHistory, type History, Host } from "@hookline/core"
import * as Effect from "effect/Effect"
import { configFolder } from "./locations.ts"
import { openTranscript } from "./transcript/parser.ts"

/** Claude Code's transcripts, those of subagents included. */
export const history: History = defineJsonlHistory({
  agent: "claude",
  version: 3,
  roots: Effect.map(Host, (host) => [host.path.join(configFolder(host), "projects")]),
  // A workflow keeps a journal beside its subagents' transcripts.
  isHistoryFile: (path) => path.endsWith(".jsonl") && basename(path) !== "journal.jsonl",
  recognises: ({ type, sessionId }) =>
    (typeof sessionId === "string" && typeof type === "string") ||
    type === "summary" ||
    type === "file-history-snapshot",
  open: openTranscript
})
