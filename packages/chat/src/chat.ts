import { FileSystem } from "@effect/platform/FileSystem"
import { AcpClient, type BridgeContext, titleOf } from "@hookline/acp-bridge"
import { type Event, Host, Registry } from "@hookline/core"
import type { CaptureSettings } from "@hookline/core/redact"
import { expandHome } from "@hookline/core/support"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Stream from "effect/Stream"
import { makeBus } from "./bus.ts"
import { type ChatError, invalid, noSession, stopping, unavailable } from "./errors.ts"
import { makeChatFiles, type Saved } from "./files.ts"
import { newId } from "./ids.ts"
import type { Runnable } from "./link.ts"
import { allowed } from "./prompts.ts"
import { makeRoom, type Room, type RoomContext } from "./room.ts"
import { makeSeats } from "./seats.ts"
import type { ChatChoices, Message, NewSession, Permission, Prompt, Reply, Session, Todo } from "./wire.ts"
import type { Latest } from "./worker.ts"

/** A recorded session, with each thing in it once. */
export interface Recorded {
  readonly folder: string | undefined
  readonly events: ReadonlyArray<Event>
}

interface Failure {
  readonly message: string
}

/** Where chats are kept, and where their agents may work. */
export interface ChatOptions {
  /** Where chats are kept. */
  readonly folder: string
  /** The folders in which agents may be started, with those inside them. The first is the default. */
  readonly folders: ReadonlyArray<string>
  readonly version: string
  /** What may be kept. It is asked before each write. */
  readonly settings: Effect.Effect<CaptureSettings, Failure>
  /** Finds a recorded session, so that a chat can go on with it. */
  readonly recorded: (agent: string, session: string) => Effect.Effect<Recorded | undefined, Failure>
  /** A recorded session's entries from a time on. With it, calls and turns end in a chat as they do in the record. */
  readonly latest?: Latest
  /** How many agents may be live at once. The default is 8. */
  readonly maxAgents?: number
  /** How long an agent may be idle before it is ended. The default is 10 minutes. */
  readonly idleTime?: Duration.DurationInput
}

/** Chats with agents: their sessions, turns and approvals. */
export interface ChatService {
  readonly version: string
  readonly choices: Effect.Effect<ChatChoices>
  readonly create: (request: NewSession, directory?: string) => Effect.Effect<Session, ChatError>
  /** Most recently used first. */
  readonly sessions: (directory?: string) => Effect.Effect<ReadonlyArray<Session>>
  readonly session: (id: string) => Effect.Effect<Session, ChatError>
  readonly rename: (id: string, title: string) => Effect.Effect<void, ChatError>
  readonly remove: (id: string) => Effect.Effect<void, ChatError>
  /** The ids of the chats that have a turn running. */
  readonly busy: Effect.Effect<ReadonlyArray<string>>
  /** Succeeds once the prompt is on disk, with a way to wait for its answer. */
  readonly prompt: (id: string, prompt: Prompt) => Effect.Effect<Effect.Effect<Message>, ChatError>
  /** Ends the running turn and those that wait, and succeeds once they have ended. */
  readonly abort: (id: string) => Effect.Effect<void>
  readonly messages: (id: string) => Effect.Effect<ReadonlyArray<Message>, ChatError>
  readonly todos: (id: string) => Effect.Effect<ReadonlyArray<Todo>, ChatError>
  readonly permissions: Effect.Effect<ReadonlyArray<Permission>>
  /** False if there is no such open request. A message goes to the agent as the next prompt. */
  readonly reply: (id: string, reply: Reply, message?: string) => Effect.Effect<boolean, ChatError>
  /** Server-sent events. */
  readonly events: (form: "plain" | "global") => Stream.Stream<string>
  /** Ends all turns, agents and streams, as the end of the scope does. A server that waits for its requests runs it first. */
  readonly close: Effect.Effect<void>
}

const make = (options: ChatOptions) =>
  Effect.gen(function* () {
    const { version, latest, maxAgents = 8, idleTime = "10 minutes" } = options
    const [host, fs] = [yield* Host, yield* FileSystem]
    const context = Context.pick(AcpClient, FileSystem, Host)(yield* Effect.context<RoomContext>())
    const plugins = (yield* Registry).plugins.filter((plugin): plugin is Runnable => plugin.runner !== undefined)
    const folders = [...new Set(yield* Effect.forEach(options.folders, host.realPath))]
    const files = yield* makeChatFiles(options.folder, options.settings)
    const [bus, seats] = [makeBus(), makeSeats(maxAgents)]
    const closing = yield* Effect.makeLatch()

    const roomOf = (chat: Saved, origin: "found" | "new") => {
      const plugin = plugins.find(({ id }) => id === chat.agent)
      return makeRoom(chat, origin, {
        files,
        plugin,
        version,
        seats,
        folders,
        latest,
        publish: bus.from(chat.directory)
      })
    }
    const rooms = new Map((yield* files.list).map((chat) => [chat.id, roomOf(chat, "found")]))
    const unlessPruned = (room: Room) =>
      Effect.tap(room.heedPruning, (isThere) => isThere || rooms.delete(room.chat().id))
    const inRoom = <A>(id: string, use: (room: Room) => Effect.Effect<A, ChatError, RoomContext>) =>
      Effect.gen(function* () {
        const room = rooms.get(id)
        return yield* room && (yield* unlessPruned(room)) ? Effect.provide(use(room), context) : noSession(id)
      })
    const all = Effect.sync(() => [...rooms.values()])

    const agents = Effect.forEach(plugins, ({ id, agent, runner }) =>
      Effect.map(Effect.forEach(runner.programs, host.which), (found) => {
        const available = found.some(Boolean)
        return { id, name: agent?.name ?? id, available, hint: available ? undefined : runner.install }
      })
    )

    const agentNamed = (name: string | undefined) =>
      Effect.gen(function* () {
        const known = yield* agents
        const agent = known.find(({ id, available }) => (name === undefined ? available : id === name))
        if (agent) return agent.available ? agent.id : yield* invalid(`${agent.name} is not on the PATH. ${agent.hint}`)
        const problem = name === undefined ? "No agent is on the PATH" : `"${name}" cannot be run in a chat`
        return yield* invalid(`${problem}. These can: ${known.map(({ id }) => id).join(", ")}.`)
      })

    const recordedSession = (agent: string, session: string) =>
      Effect.gen(function* () {
        const found = yield* Effect.mapError(options.recorded(agent, session), unavailable)
        return (
          found ??
          (yield* invalid(
            `This machine's record has no ${agent} session "${session}". Give its agent and its whole id.`
          ))
        )
      })

    const create = ({ agent: name, title, parentID, resume }: NewSession, wanted: string | undefined) =>
      Effect.gen(function* () {
        const agent = yield* agentNamed(name)
        // Two chats on one session would each miss what the other said.
        const same = (yield* all).find(({ chat }) => resume && chat().agent === agent && chat().agentSession === resume)
        if (same) return same.session()
        const { folder, events } = resume ? yield* recordedSession(agent, resume) : { folder: undefined, events: [] }
        const directory = yield* allowed(folders, folder ?? expandHome(wanted ?? folders[0] ?? "", host), "Directory")
        const [now, prompt] = [yield* Clock.currentTimeMillis, events.find(({ type }) => type === "prompt.submitted")]
        const chat: Saved = {
          ...{ id: newId("ses"), agent, directory, parentID, time: { created: now, updated: now } },
          title: title?.slice(0, 500) || titleOf(prompt?.text),
          ...{ models: [], modes: [], todos: [], held: [], open: [] },
          ...(resume ? { agentSession: resume } : { cost: 0 })
        }
        const room = roomOf(chat, "new")
        yield* Effect.uninterruptible(Effect.tap(room.begin(events), () => rooms.set(chat.id, room))).pipe(
          Effect.raceFirst(Effect.zipRight(closing.await, stopping())),
          Effect.onError(() => room.close)
        )
        return room.session()
      }).pipe(Effect.provide(context))
    const resuming = (yield* Effect.makeSemaphore(1)).withPermits(1)

    const close = Effect.gen(function* () {
      yield* closing.open
      yield* Effect.forEach(yield* all, (room) => room.close, { concurrency: "unbounded" })
      bus.close()
    })
    yield* Effect.addFinalizer(() => close)
    const idleMs = Duration.toMillis(idleTime)
    yield* Effect.flatMap(Clock.currentTimeMillis, (now) => seats.sweep(now - idleMs)).pipe(
      Effect.delay(idleMs / 10),
      Effect.forever,
      Effect.interruptible,
      Effect.forkScoped
    )

    const service: ChatService = {
      ...{ version, close, events: bus.stream },
      choices: Effect.map(agents, (found) => ({ folders, agents: found })),
      create: (request, directory) =>
        request.resume ? resuming(create(request, directory)) : create(request, directory),
      sessions: (directory) =>
        Effect.gen(function* () {
          const real = directory && (yield* Effect.orElseSucceed(fs.realPath(directory), () => directory))
          return (yield* Effect.filter(yield* all, unlessPruned))
            .map(({ session }) => session())
            .filter((session) => !real || session.directory === real)
            .sort((a, b) => b.time.updated - a.time.updated)
        }),
      session: (id) => inRoom(id, ({ session }) => Effect.sync(session)),
      rename: (id, title) => inRoom(id, ({ rename }) => rename(title)),
      remove: (id) => inRoom(id, ({ remove }) => Effect.uninterruptible(Effect.tap(remove, () => rooms.delete(id)))),
      busy: Effect.map(all, (found) => found.filter(({ isBusy }) => isBusy()).map(({ chat }) => chat().id)),
      prompt: (id, prompt) => inRoom(id, (room) => room.prompt(prompt)),
      abort: (id) => Effect.ignore(inRoom(id, ({ abort }) => abort)),
      messages: (id) => inRoom(id, ({ messages }) => messages),
      todos: (id) => inRoom(id, ({ chat }) => Effect.succeed(chat().todos)),
      permissions: Effect.map(all, (found) => found.flatMap(({ approvals }) => approvals.open())),
      reply: (id, reply, text) =>
        Effect.gen(function* () {
          const room = (yield* all).find(({ approvals }) => approvals.open().some((request) => request.id === id))
          if (room && text?.trim()) yield* room.prompt({ parts: [{ type: "text", text }] })
          room?.approvals.reply(id, reply)
          return room !== undefined
        }).pipe(Effect.provide(context))
    }
    return service
  })

/** Chats with every agent that has a Runner. They are recorded by the `Sink`, and guarded by the `Guard`. */
export class Chat extends Context.Tag("@hookline/chat/Chat")<Chat, ChatService>() {
  static readonly layer = (
    options: ChatOptions
  ): Layer.Layer<Chat, never, BridgeContext | FileSystem | Host | Registry> =>
    Layer.provide(Layer.scoped(Chat, make(options)), AcpClient.layer)
}
