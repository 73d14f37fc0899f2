// A chat's connection to its agent: one session in one process, or in the bridge.
import type {
  ContentBlock,
  LoadSessionResponse,
  RequestPermissionRequest,
  SessionConfigOption,
  SessionUpdate
} from "@agentclientprotocol/sdk"
import { AcpClient, AcpError, internal, launchOf, makeUsageReader, type Shelf } from "@hookline/acp-bridge"
import type { Host, LoadedPlugin, RunnerService } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { type Ending, endingOf } from "./endings.ts"
import type { Saved } from "./files.ts"

/** A plugin that has a Runner. */
export type Runnable = LoadedPlugin & { readonly runner: RunnerService }

type Choices = Pick<Saved, "models" | "model" | "modes" | "mode">

export interface LinkOptions {
  readonly plugin: Runnable
  readonly chat: Saved
  readonly version: string
  readonly onUpdate: (update: SessionUpdate) => void
  readonly onPermission: (request: RequestPermissionRequest) => Effect.Effect<string | undefined>
  /** Told the agent's own id of the session, once there is something in it to resume. */
  readonly onSession: (id: string) => Effect.Effect<void>
}

export interface Link extends Pick<Saved, "ran" | "takesImages"> {
  readonly isAlive: () => boolean
  /** What the agent offers, and has chosen, by its last word. */
  readonly choices: () => Choices
  /** Has the agent take up a model and a mode, unless it has them. */
  readonly choose: (wanted: Pick<Saved, "model" | "mode">) => Effect.Effect<void, AcpError>
  readonly prompt: (blocks: Array<ContentBlock>) => Effect.Effect<Ending, AcpError>
  readonly cancel: Effect.Effect<void>
}

/** How agents offered models before `configOptions`, and some still do. */
const hasOlderModels = Schema.is(
  Schema.Struct({
    models: Schema.Struct({
      currentModelId: Schema.String,
      availableModels: Schema.Array(Schema.Struct({ modelId: Schema.String, name: Schema.String }))
    })
  })
)

const selectIn = (options: ReadonlyArray<SessionConfigOption> | null | undefined, category: "model" | "mode") => {
  const option = options?.find((found) => (found.category ?? found.id) === category)
  if (option?.type !== "select") return undefined
  const values = option.options.flatMap((entry) => ("group" in entry ? entry.options : entry))
  return { id: option.id, current: option.currentValue, choices: values.map(({ value: id, name }) => ({ id, name })) }
}

const choicesIn = (offer: LoadSessionResponse): Choices => {
  const [model, mode] = [selectIn(offer.configOptions, "model"), selectIn(offer.configOptions, "mode")]
  const older = hasOlderModels(offer) ? offer.models : undefined
  return {
    models: model?.choices ?? older?.availableModels.map(({ modelId: id, name }) => ({ id, name })) ?? [],
    model: model?.current ?? older?.currentModelId,
    modes: mode?.choices ?? offer.modes?.availableModes.map(({ id, name }) => ({ id, name })) ?? [],
    mode: mode?.current ?? offer.modes?.currentModeId
  }
}

/** The chat's own file holds what the bridge would keep, and its sessions go by the agent's ids. */
const shelfOf = ({ plugin, chat, onSession }: LinkOptions): Shelf => ({
  list: Effect.succeed([]),
  save: ({ native }) => (native ? onSession(native) : Effect.void),
  read: (sessionId) => {
    const mode = plugin.runner.headless?.modes[0]?.id ?? ""
    return Effect.succeed({ sessionId, native: sessionId, cwd: chat.directory, mode, updatedAt: "" })
  }
})

/** Starts a chat's agent in a new session, or in its earlier one. The agent ends with the scope. */
export const openLink = (options: LinkOptions): Effect.Effect<Link, AcpError, AcpClient | Host | Scope.Scope> =>
  Effect.gen(function* () {
    const { plugin, chat, version, onUpdate, onPermission, onSession } = options
    const launch = yield* launchOf(plugin, {
      version,
      prefersHeadless: chat.ran === "headless",
      shelf: shelfOf(options),
      conversation: () => Effect.succeed([])
    })
    let [isAlive, heard] = [true, 0]
    let choices: Choices = { models: [], modes: [] }
    const learn = (configOptions: Array<SessionConfigOption> | undefined) => {
      const { models, model, modes, mode } = choicesIn({ configOptions: configOptions ?? [] })
      choices = { ...choices, ...(model && { models, model }), ...(mode && { modes, mode }) }
    }
    const { agent, request, setModel, cancel } = yield* (yield* AcpClient).connect({
      ...launch,
      command: { ...launch.command, cwd: chat.directory },
      explains: true,
      onPermission,
      onExit: () => {
        isAlive = false
      },
      onUpdate: ({ update }) => {
        heard++
        if (update.sessionUpdate === "config_option_update") learn(update.configOptions)
        if (update.sessionUpdate === "current_mode_update") choices = { ...choices, mode: update.currentModeId }
        onUpdate(update)
      }
    })
    const { loadSession, sessionCapabilities, promptCapabilities } = agent.agentCapabilities ?? {}
    const place = { cwd: chat.directory, mcpServers: [] }

    /** A replay can trail the answer to a load, and must not be taken for the next turn. */
    const replayEnd = Effect.gen(function* () {
      for (let before = -1; before !== heard; yield* Effect.sleep("300 millis")) before = heard
    })
    const askAgain = (sessionId: string) => {
      if (sessionCapabilities?.resume) return request("session/resume", { sessionId, ...place })
      if (loadSession) return Effect.tap(request("session/load", { sessionId, ...place }), replayEnd)
      return Effect.fail(internal("it has no way to resume one"))
    }
    const reopen = (sessionId: string) =>
      Effect.mapBoth(askAgain(sessionId), {
        onSuccess: (offer) => ({ ...offer, sessionId }),
        onFailure: ({ code, message: why }) => {
          const message = `${plugin.id} cannot go on with the session ${sessionId}: ${why.replace(/\.$/, "")}. Start a new chat.`
          return new AcpError({ code, message })
        }
      })
    const offer = yield* chat.agentSession ? reopen(chat.agentSession) : request("session/new", place)
    const { sessionId } = offer
    choices = choicesIn(offer)

    const usageOf = makeUsageReader(plugin.runner)

    const chooseOne = (category: "model" | "mode", value: string | undefined) =>
      Effect.gen(function* () {
        if (value === undefined || value === choices[category]) return
        const configId = selectIn(offer.configOptions, category)?.id
        if (configId) learn((yield* request("session/set_config_option", { sessionId, configId, value })).configOptions)
        else if (category === "model") yield* setModel(sessionId, value)
        else yield* request("session/set_mode", { sessionId, modeId: value })
        choices = { ...choices, [category]: value }
      })

    return {
      ran: launch.bridge ? ("headless" as const) : ("acp" as const),
      takesImages: promptCapabilities?.image === true,
      isAlive: () => isAlive,
      choices: () => choices,
      choose: ({ model, mode }: Pick<Saved, "model" | "mode">) =>
        Effect.zipRight(chooseOne("mode", mode), chooseOne("model", model)),
      prompt: (prompt: Array<ContentBlock>) =>
        Effect.zipRight(
          launch.bridge ? Effect.void : onSession(sessionId),
          request("session/prompt", { sessionId, prompt })
          // Tokens are not yet in the stable protocol, though agents send them.
        ).pipe(Effect.map((response) => endingOf(response.stopReason, usageOf("usage" in response && response.usage)))),
      cancel: Effect.ignore(cancel(sessionId))
    }
  }).pipe(
    Effect.timeoutFail({
      duration: "1 minute",
      onTimeout: () => internal(`${options.plugin.id} did not start within a minute. Run it in a terminal to see why.`)
    })
  )
