// What a user sends: checked, shown as a message, and given to the agent as ACP blocks.
import { basename, isAbsolute } from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import type { ContentBlock } from "@agentclientprotocol/sdk"
import { FileSystem } from "@effect/platform/FileSystem"
import { confine } from "@hookline/acp-bridge"
import * as Effect from "effect/Effect"
import { type ChatError, invalid } from "./errors.ts"
import type { Saved } from "./files.ts"
import { newId } from "./ids.ts"
import type { Transcript } from "./transcript.ts"
import type { Prompt, UserMessage } from "./wire.ts"

type Parts = Prompt["parts"]

/** The real path of a file or a folder that lies within the allowed folders. */
export const allowed = (
  folders: ReadonlyArray<string>,
  path: string,
  type: "File" | "Directory"
): Effect.Effect<string, ChatError, FileSystem> =>
  Effect.gen(function* () {
    if (!isAbsolute(path) || path.includes("\0")) return yield* invalid(`"${path}" is not an absolute path.`)
    const real = yield* Effect.mapError(confine(folders, path), () =>
      invalid(`${path} is outside the folders that chat may use: ${folders.join(", ")}. Allow it with --allow-dir.`)
    )
    const found = yield* Effect.orElseSucceed((yield* FileSystem).stat(real), () => undefined)
    return found?.type === type ? real : yield* invalid(`${path} is not a ${type === "File" ? "file" : "folder"}.`)
  })

const isText = (mime: string): boolean => /^text\/|[/+](json|xml|yaml)\b/.test(mime)

const dataIn = (url: string): string | undefined =>
  /^data:[^,]*;base64,/.exec(url) ? url.slice(url.indexOf(",") + 1) : undefined

/** A prompt's parts, with each file's real path. */
export const checkParts = (
  parts: Parts,
  folders: ReadonlyArray<string>,
  { agent, takesImages }: Saved
): Effect.Effect<Parts, ChatError, FileSystem> =>
  parts.every((part) => part.type === "text" && part.text.trim() === "")
    ? invalid("The prompt is empty. Give it a text or a file in `parts`.")
    : Effect.forEach(parts, (part) =>
        Effect.gen(function* () {
          if (part.type === "text") return part
          if (dataIn(part.url) !== undefined) {
            if (isText(part.mime) || (takesImages && part.mime.startsWith("image/"))) return part
            return yield* invalid(
              `${agent} takes no ${part.mime} as data. Save it in the chat's folder, and send its URL.`
            )
          }
          const path = yield* Effect.try({
            try: () => fileURLToPath(part.url),
            catch: () =>
              invalid(`A file's url must be file:// or base64 data:, and "${part.url.slice(0, 80)}" is neither.`)
          })
          return { ...part, url: pathToFileURL(yield* allowed(folders, path, "File")).href }
        })
      )

export const blocksOf = (parts: Parts): Array<ContentBlock> =>
  parts.flatMap((part): ContentBlock | [] => {
    if (part.type === "text") return part.text ? { type: "text", text: part.text } : []
    const { url: uri, mime: mimeType, filename: name = basename(uri) } = part
    const data = dataIn(uri)
    if (data === undefined) return uri ? { type: "resource_link", uri, name, mimeType } : []
    return isText(mimeType)
      ? { type: "text", text: `${part.filename ?? "Attached"}:\n${Buffer.from(data, "base64")}` }
      : { type: "image", data, mimeType }
  })

/** The model and the mode that a prompt picks, if any. */
export const checkChoices = (
  { model, agent: mode }: Prompt,
  chat: Saved
): Effect.Effect<Pick<Saved, "model" | "mode">, ChatError> => {
  const listOf = (choices: Saved["models"]) => choices.map(({ id }) => id).join(", ") || "none"
  if (model && model.providerID !== chat.agent)
    return invalid(
      `This chat is with ${chat.agent}, so that must be the providerID. Start another for ${model.providerID}.`
    )
  const id = model?.modelID
  // A headless agent knows more models than it lists.
  const isModel = chat.ran === "headless" ? /^\w/.test(id ?? "") : chat.models.some((choice) => choice.id === id)
  if (id !== undefined && !isModel && id !== (chat.model ?? "default"))
    return invalid(`"${id}" is not one of ${chat.agent}'s models: ${listOf(chat.models)}.`)
  const isMode = chat.modes.some((choice) => choice.id === mode)
  if (mode !== undefined && !isMode && mode !== chat.agent)
    return invalid(`A prompt's agent picks a mode, and "${mode}" is not one of ${chat.agent}'s: ${listOf(chat.modes)}.`)
  return Effect.succeed({ model: isModel ? id : undefined, mode: isMode ? mode : undefined })
}

/** Adds a user's message to the transcript. */
export const showPrompt = (
  transcript: Transcript,
  { id: sessionID, agent, model: modelID = "default" }: Saved,
  { parts, messageID = newId("msg") }: Prompt,
  created = Date.now()
): UserMessage => {
  const model = { providerID: agent, modelID }
  const info: UserMessage = { id: messageID, sessionID, role: "user", time: { created }, agent, model }
  transcript.putMessage(info)
  for (const part of parts) {
    const ids = { id: newId("prt"), sessionID, messageID }
    transcript.putPart(
      part.type === "text" ? { ...ids, ...part, time: { start: created, end: created } } : { ...ids, ...part }
    )
  }
  return info
}
