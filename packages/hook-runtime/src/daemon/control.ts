import { readFileSync } from "node:fs"
import { FileSystem } from "@effect/platform/FileSystem"
import { unlessThrown } from "@hookline/core/support"
import { Home } from "@hookline/home"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { startForLong } from "../background.ts"
import { readAddress } from "../pipe/protocol.ts"

/** The arguments that start a daemon. The home is among them so that its process can be recognised. */
const daemonArguments = (home: string): ReadonlyArray<string> => ["--daemon", home]

const commandLineOf = (pid: number): string =>
  unlessThrown(() =>
    process.platform === "linux"
      ? readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ")
      : process
          .getBuiltinModule("node:child_process")
          .execFileSync("/bin/ps", ["-ww", "-o", "args=", "-p", String(pid)], { encoding: "utf8", stdio: "pipe" })
  ) ?? ""

/** Without a locale, `ps` garbles what is not ASCII, so only the rest is compared. */
const endsIn = (commandLine: string, ending: string): boolean => {
  const parts = ending.split(/[^ -~]+/)
  return parts.every((part) => commandLine.includes(part)) && commandLine.trimEnd().endsWith(parts.at(-1) ?? ending)
}

const isListening = (pipe: string): Effect.Effect<boolean> =>
  Effect.async((resume) => {
    const socket = process.getBuiltinModule("node:net").connect(pipe)
    const say = (answer: boolean) => {
      socket.destroy()
      resume(Effect.succeed(answer))
    }
    // A daemon that hangs takes only a few connections. Its pipe is then busy, but there.
    const isBusy = () => say(true)
    socket.on("connect", () => say(true)).setTimeout(1000, isBusy)
    socket.on("error", () => say(false))
  })

/** Process ids are reused, so one is trusted only while its command line is the daemon's, or on Windows while its pipe is there. */
const namedDaemon = Effect.gen(function* () {
  const { root, daemonPid, daemonAddress } = yield* Home
  if (process.platform === "win32") {
    const address = readAddress(daemonAddress)
    return { pid: address?.pid ?? 0, isRunning: address ? isListening(address.pipe) : Effect.succeed(false) }
  }
  const pid = Number(yield* Effect.orElseSucceed((yield* FileSystem).readFileString(daemonPid), () => ""))
  const ending = daemonArguments(root).join(" ")
  return { pid, isRunning: Effect.sync(() => pid > 0 && endsIn(commandLineOf(pid), ending)) }
})

/** The process id of this home's daemon, if one is running. */
export const runningDaemon: Effect.Effect<number | undefined, never, FileSystem | Home> = Effect.flatMap(
  namedDaemon,
  ({ pid, isRunning }) => Effect.map(isRunning, (runs) => (runs ? pid : undefined))
)

/** Ends the daemon, by force if it hangs, and says whether there was one. */
export const stopDaemon: Effect.Effect<boolean, never, FileSystem | Home> = Effect.gen(function* () {
  const { pid, isRunning } = yield* namedDaemon
  if (!(yield* isRunning)) return false
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    if (yield* isRunning) yield* Effect.ignore(Effect.try(() => process.kill(pid, signal)))
    for (let waits = 0; waits < 50 && (yield* isRunning); waits++) yield* Effect.sleep("20 millis")
  }
  // Windows ends a process at once, so it cannot tidy up.
  if (process.platform === "win32") yield* Effect.ignore((yield* FileSystem).remove((yield* Home).daemonAddress))
  return true
})

/** A start that takes longer has failed. */
const startTimeMs = 10_000

/** Starts a daemon, unless another hook is just doing so. */
export const startDaemon = (script: string): Effect.Effect<void, never, FileSystem | Home> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const { root, daemonStarting: marker } = yield* Home
    const since = Option.flatMap(yield* Effect.option(fs.stat(marker)), ({ mtime }) => mtime)
    const now = yield* Clock.currentTimeMillis
    if (Option.exists(since, (time) => Math.abs(now - +time) > startTimeMs)) yield* fs.remove(marker)
    yield* fs.writeFileString(marker, "starting", { flag: "wx", mode: 0o600 })
    // V8 would otherwise keep up to 48 MiB for new objects.
    yield* startForLong(["--max-semi-space-size=2", script, ...daemonArguments(root)])
  }).pipe(Effect.ignore)
