// The process in which outside plugins are asked. Nothing in a process can end a loop that starts after an `await`.
import type { ChildProcess } from "node:child_process"

/** What the plugins' process says once it has loaded them. */
export interface Loaded {
  readonly mayGuard: boolean
  readonly variables: ReadonlyArray<string>
}

/** What that process sends. */
export type Message<Answer> = { readonly loaded: Loaded } | { readonly id: number; readonly answer: Answer }

interface Started<Answer> {
  readonly child: ChildProcess
  readonly waiting: Map<number, (answer: Answer | Error) => void>
  readonly ready: Promise<void>
  loaded?: Loaded
}

/** The variables of a process that must end with this one. */
export const childVariables = (): NodeJS.ProcessEnv => ({ ...process.env, HOOKLINE_PARENT_PID: String(process.pid) })

const start = <Answer>(args: ReadonlyArray<string>): Started<Answer> => {
  const child = process.getBuiltinModule("node:child_process").spawn(process.execPath, args, {
    env: childVariables(),
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    windowsHide: true
  })
  const kill = () => child.kill("SIGKILL")
  process.once("exit", kill)
  const waiting: Started<Answer>["waiting"] = new Map()
  const ready = new Promise<void>((resolve) => {
    const end = () => {
      process.off("exit", kill)
      for (const give of waiting.values()) give(new Error("their process ended"))
      resolve()
    }
    child.on("error", end).on("exit", end)
    child.on("message", (message: Message<Answer>) => {
      if (Object(message).loaded) started.loaded = (message as { loaded: Loaded }).loaded
      else if ("id" in Object(message)) waiting.get(Object(message).id)?.(Object(message).answer)
      if (started.loaded) resolve()
    })
  })
  const started: Started<Answer> = { child, waiting, ready }
  return started
}

const after = <A>(millis: number, value: A, promise: Promise<A>): Promise<A> => {
  let timer: NodeJS.Timeout | undefined
  const late = new Promise<A>((resolve) => {
    timer = setTimeout(resolve, Math.max(millis, 0), value)
  })
  return Promise.race([promise, late]).finally(() => clearTimeout(timer))
}

/** It starts when it is first needed, and is replaced once it has ended or has failed to answer. */
export interface PluginProcess<Question, Answer> {
  /** Waits for the plugins to load, and gives why they have not. */
  readonly load: (millis: number) => Promise<Error | undefined>
  readonly ask: (question: Question, millis: number) => Promise<Answer | Error>
  readonly loaded: () => Loaded | undefined
  readonly stop: () => void
}

/** `args` start this program as the plugins' process. */
export const pluginProcess = <Question, Answer>(args: ReadonlyArray<string>): PluginProcess<Question, Answer> => {
  let [started, count]: [Started<Answer> | undefined, number] = [undefined, 0]
  const running = (): Started<Answer> => {
    if (!started?.child.connected || started.child.killed) started = start(args)
    return started
  }
  return {
    stop: () => void started?.child.kill("SIGKILL"),
    loaded: () => started?.loaded,
    load: async (millis) => {
      const own = running()
      await after(millis, undefined, own.ready)
      if (own.loaded) return undefined
      return new Error(own.child.connected ? "they did not load in time" : "their process ended")
    },
    ask: async (question, millis) => {
      const [own, id] = [running(), count++]
      const answered = new Promise<Answer | Error>((give) => {
        own.waiting.set(id, give)
        own.child.send({ id, question }, (error) => error && give(error))
      })
      const answer = await after(millis, new Error("one of them kept them all from answering"), answered)
      own.waiting.delete(id)
      if (answer instanceof Error) own.child.kill("SIGKILL")
      return answer
    }
  }
}
