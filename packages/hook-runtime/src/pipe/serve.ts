// The daemon's side on Windows. A hook there knows no agent, so the daemon also gives its neutral reply and starts its drain.
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import type { Socket } from "node:net"
import { Registry } from "@hookline/core"
import { limits, textReply } from "@hookline/core/adapter"
import { writeAtomically } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Effect from "effect/Effect"
import * as Runtime from "effect/Runtime"
import { startInBackground } from "../background.ts"
import type { Desk, Listener } from "../daemon/listener.ts"
import { withVariables } from "../decide/answer.ts"
import type { DecideContext } from "../decide/guards.ts"
import type { Ruling } from "../decide/request.ts"
import { isDrainDue } from "../drain-due.ts"
import { envelopeVariables } from "../launcher.ts"
import { decodeSpoolRecord } from "../spool/record.ts"
import { type Address, type Answer, channelOf, type Question, readAddress, withDaemon } from "./protocol.ts"

/** No hook waits for longer, so a connection that has been silent for this long is nobody's. */
const silenceMs = 10_000

/** Windows ignores case in the names of variables. */
const inCapitals = (env: Question["env"]): Question["env"] =>
  new Proxy(Object.fromEntries(Object.entries(env).map(([name, value]) => [name.toUpperCase(), value])), {
    get: (all, name) => all[String(name).toUpperCase()]
  })

const decideWith = async ({ decide }: Desk, bytes: Uint8Array, env: Question["env"]): Promise<Ruling | undefined> => {
  const first = await decide(bytes)
  return first?.needs ? decide(withVariables(bytes, first.needs, env)) : first
}

const attend = (socket: Socket, { hookKey, daemonKey }: Address, desk: Desk) =>
  Effect.gen(function* () {
    const closed = once(socket, "close").catch(() => {})
    const { send, message, bytes } = channelOf(socket.setTimeout(silenceMs, () => socket.destroy()))
    if ((yield* Effect.tryPromise(() => message(100))) !== hookKey) return
    send(daemonKey)
    const question = yield* Effect.tryPromise(() => message<Question>())
    desk.noteWork()
    const [sent, env] = [yield* Effect.tryPromise(() => bytes(question.size)), inCapitals(question.env)]
    const record = yield* Effect.fromNullable(decodeSpoolRecord(sent))
    const translator = (yield* Registry).translators.find(({ agent }) => agent === record.agent)
    const { reply, verdict, plans }: Ruling = question.recordOnly
      ? { reply: textReply(translator?.neutral ?? "") }
      : yield* Effect.flatMap(
          Effect.promise(() => decideWith(desk, sent, env)),
          Effect.fromNullable
        )
    send((plans ? {} : { reply, verdict: verdict && JSON.stringify(verdict) }) satisfies Answer)
    yield* Effect.promise(() => closed)
    if (!plans && !env.HOOKLINE_PROBE && (yield* isDrainDue(translator, record, verdict)))
      yield* startInBackground([desk.script, "--drain"], {}, env)
  }).pipe(Effect.ignore, Effect.ensuring(Effect.sync(() => socket.destroy())))

/** Listens on a pipe with a new, random name. `folder` is where the system keeps pipes. */
export const pipeListener = (folder: string = "\\\\.\\pipe\\"): Listener => ({
  isTaken: ({ build }) =>
    Effect.flatMap(Home, ({ daemonAddress }) => {
      const other = readAddress(daemonAddress)
      return other?.build === build
        ? Effect.isSuccess(Effect.tryPromise(() => withDaemon(other, 1000, async () => {})))
        : Effect.succeed(false)
    }),
  listen: (desk) =>
    Effect.gen(function* () {
      const [{ daemonAddress }, { translators }] = [yield* Home, yield* Registry]
      const run = Runtime.runFork(yield* Effect.runtime<DecideContext>())
      const address: Address = {
        ...{ pipe: `${folder}hookline-${randomUUID()}`, pid: process.pid, build: desk.build },
        ...{ hookKey: randomUUID(), daemonKey: randomUUID(), mostBytes: 2 * limits.bytes },
        agents: translators.map(({ agent }) => agent),
        variables: (yield* Effect.promise(desk.variables)) ?? envelopeVariables(translators)
      }
      const server = process.getBuiltinModule("node:net").createServer((socket) => run(attend(socket, address, desk)))
      yield* Effect.tryPromise(() => once(server.listen(address.pipe), "listening"))
      yield* writeAtomically(daemonAddress, JSON.stringify(address), 0o600)
      return { isOurs: () => readAddress(daemonAddress)?.pipe === address.pipe, files: [daemonAddress] }
    })
})
