// A Cursor profile of any size, with rows shaped like those of 2026: about 4 KB a bubble.

import { mkdirSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname } from "node:path"
import { seeded } from "../support/seeded.js"

/** The module that hookline itself reads SQLite with on this Node. */
export const engine = process.getBuiltinModule("node:sqlite")
  ? "node:sqlite"
  : createRequire(new URL("../../packages/sqlite/", import.meta.url)).resolve("@photostructure/sqlite")

const bubblesPerChat = 200

const random = seeded(1)
const hex = (length) => Array.from({ length }, () => random(16).toString(16)).join("")
const uuid = () => [8, 4, 4, 4, 12].map(hex).join("-")

const words =
  `const return if await import export function the a of to and in rate parcel queue label retry token config
  result error test value = => { } ( ) ; "utf8" 42 src/rates.ts https://example.com/docs`.split(/\s+/)
const corpus = Array.from({ length: 200_000 }, () => words[random(words.length)] + (random(9) ? " " : "\n  ")).join("")
const text = (typical) => {
  const start = random(corpus.length - 2 * typical)
  return `so ${corpus.slice(start, start + 1 + random(2 * typical))}`
}

/** Every bubble has dozens of these. */
const emptyFields = Object.fromEntries(
  `approximateLintErrors lints codebaseContextChunks commits pullRequests attachedCodeChunks assistantSuggestedDiffs
  gitDiffs interpreterResults images attachedFolders attachedFoldersNew userResponsesToSuggestedCodeBlocks
  suggestedCodeBlocks diffsForCompressingFiles relevantFiles toolResults notepads capabilities multiFileLinterErrors
  diffHistories recentLocationsHistory recentlyViewedFiles fileDiffTrajectories docsReferences webReferences
  aiWebSearchResults attachedFoldersListDirResults humanChanges summarizedComposers cursorRules contextPieces
  editTrailContexts allThinkingBlocks diffsSinceLastApply deletedFiles supportedTools consoleLogs uiElementPicked
  knowledgeItems documentationSelections externalLinks projectLayouts capabilityContexts todos mcpDescriptors`
    .split(/\s+/)
    .map((name) => [name, []])
)

const call = (tool, name, params, result) => ({
  capabilityType: 15,
  toolFormerData: {
    tool,
    name,
    toolCallId: `tool_${uuid()}`,
    status: "completed",
    rawArgs: JSON.stringify(params),
    params: JSON.stringify(params),
    result: JSON.stringify(result)
  }
})
const file = () => `/home/dev/app/src/${hex(2)}.ts`
const read = () => call(40, "read_file_v2", { targetFile: file() }, { contents: text(4700) })
const shell = () =>
  call(15, "run_terminal_command_v2", { command: `npm test ${hex(2)}` }, { output: text(2000), exitCode: random(2) })
const reply = () => ({ text: text(700) })

/** One turn: a prompt, a thought, two replies and six calls. */
const turn = [
  () => ({ type: 1, text: text(300), requestId: uuid(), modelInfo: { modelName: "composer-2" } }),
  () => ({ capabilityType: 30, thinking: { text: text(800) } }),
  read,
  () => call(41, "ripgrep_raw_search", { pattern: hex(4) }, { output: text(1500) }),
  read,
  reply,
  () => call(38, "edit_file_v2", { relativeWorkspacePath: file(), streamingContent: text(600) }, { isApplied: true }),
  shell,
  shell,
  reply
]

/** Writes a global database, and gives what it holds. */
export const writeProfile = (path, bubbles) => {
  mkdirSync(dirname(path), { recursive: true })
  const database = new (createRequire(import.meta.url)(engine).DatabaseSync)(path)
  for (const table of ["ItemTable", "cursorDiskKV"]) {
    database.exec(`CREATE TABLE ${table} (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)`)
  }
  const insert = database.prepare("INSERT INTO cursorDiskKV VALUES (?, ?)")
  const sessions = bubbles / bubblesPerChat
  database.exec("BEGIN")
  for (let chat = 0; chat < sessions; chat++) {
    const [id, start] = [uuid(), Date.UTC(2026, 0, 1, chat)]
    const fullConversationHeadersOnly = Array.from({ length: bubblesPerChat }, (_, place) => {
      const common = { _v: 3, type: 2, bubbleId: uuid(), createdAt: new Date(start + place * 1000).toISOString() }
      const tokenCount = { inputTokens: 0, outputTokens: 0 }
      const bubble = { ...common, ...emptyFields, tokenCount, text: "", ...turn[place % turn.length]() }
      insert.run(`bubbleId:${id}:${bubble.bubbleId}`, JSON.stringify(bubble))
      return { bubbleId: bubble.bubbleId, type: bubble.type }
    })
    const workspaceIdentifier = { uri: { path: "/home/dev/app" } }
    const composer = { name: `Chat ${chat}`, createdAt: start, workspaceIdentifier, fullConversationHeadersOnly }
    insert.run(`composerData:${id}`, JSON.stringify(composer))
  }
  database.exec("COMMIT; PRAGMA journal_mode = WAL")
  database.close()
  return { sessions, prompts: bubbles * 0.1, messages: bubbles * 0.2, calls: bubbles * 0.6 }
}
