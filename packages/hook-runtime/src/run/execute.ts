// Runs one command in a process group of its own, and is done in time whatever the command does.
import { type ChildProcess, spawn } from "node:child_process"
import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { Writable } from "node:stream"
import { messageOf } from "@hookline/core"
import { shellQuote } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { makeTail } from "./output.ts"
import { endTree } from "./tree.ts"

/** A command, ready to run. */
export interface Command {
  /** Shell text, which finds `args` in `$@`. */
  readonly script: string
  readonly args: ReadonlyArray<string>
  readonly folder: string
  readonly stdin: string
  /** Beside this process's own. */
  readonly env: Readonly<Record<string, string>>
  readonly timeoutMs: number
}

/** How a command ended. */
export interface Result {
  /** Absent where it did not start, or was ended. */
  readonly exitCode?: number | undefined
  /** What went wrong, other than the command's own verdict. It completes "The command ...". */
  readonly fault?: string | undefined
  readonly stdout: string
  readonly stderr: string
  /** Both, as they came. */
  readonly output: string
}

const keptBytes = 1024 * 1024
const mostMegabytes = 256
/** For the last output to arrive, after the shell has exited. */
const graceMs = 1000

/** The watcher ends the group if this process dies without a word, as when the agent kills its hook. */
const watched = '( (read -r _ <&3 || kill -s KILL 0) </dev/null >/dev/null 2>&1 & ); exec /bin/sh -c "$@" 3<&-'

/** Git for Windows puts at most `git` on the path, and has a shell beside it. */
const windowsShell = (): string => {
  const { PATH = "", ProgramFiles, LOCALAPPDATA } = process.env
  const usual = [ProgramFiles, LOCALAPPDATA && join(LOCALAPPDATA, "Programs")]
  const found = [...PATH.split(delimiter), ...usual.map((folder) => folder && join(folder, "Git", "cmd"))]
    .flatMap((folder) => (folder ? [join(folder, "sh.exe"), join(folder, "..", "bin", "sh.exe")] : []))
    .find(existsSync)
  if (!found) throw new Error("there is no sh.exe; install Git for Windows")
  return found
}

/** That shell splits its command line in a way of its own: it drops quotes and expands globs. A variable arrives whole. */
const inVariable = (script: string, args: ReadonlyArray<string>) => ({
  HOOKLINE_SCRIPT: `unset HOOKLINE_SCRIPT; set -- ${args.map(shellQuote).join(" ")}; ${script}`
})

const start = ({ script, args, folder, env }: Command): ChildProcess => {
  const options = { cwd: folder, env: { ...process.env, ...env }, windowsHide: true }
  return process.platform === "win32"
    ? spawn(windowsShell(), ["-c", 'eval "$HOOKLINE_SCRIPT"', "sh"], {
        ...options,
        env: { ...options.env, ...inVariable(script, args) }
      })
    : spawn("/bin/sh", ["-c", watched, "sh", script, "sh", ...args], {
        ...options,
        detached: true,
        stdio: Array(4).fill("pipe")
      })
}

const exitFault = (code: number | null, signal: string | null): string | undefined =>
  signal
    ? `was ended by ${signal}`
    : code === 126 || code === 127
      ? "names a program that is missing or cannot be run"
      : undefined

/** `cutOff` gives the reason why a command must end now, if there is one. */
export const execute = (command: Command, cutOff: () => string | undefined = () => undefined): Effect.Effect<Result> =>
  Effect.async((resume) => {
    const [stdout, stderr, both] = [makeTail(keptBytes), makeTail(keptBytes), makeTail(keptBytes)]
    const give = (ending: Pick<Result, "exitCode" | "fault">) =>
      resume(Effect.succeed({ ...ending, stdout: stdout.text(), stderr: stderr.text(), output: both.text() }))
    const notStarted = (cause: unknown) =>
      `did not start: ${existsSync(command.folder) ? messageOf(cause) : `the folder ${command.folder} does not exist`}`
    const refusal = cutOff()
    if (refusal) return give({ fault: refusal })
    let child: ChildProcess
    try {
      child = start(command)
    } catch (cause) {
      return give({ fault: notStarted(cause) })
    }

    const timers: Array<NodeJS.Timeout> = []
    let [printed, open, isOver] = [0, 2, false]
    const hasExited = () => child.exitCode !== null || child.signalCode !== null
    const finish = (cut?: string) => {
      if (isOver) return
      isOver = true
      for (const timer of timers) clearTimeout(timer)
      if (cut && child.pid) endTree(child.pid, !hasExited())
      const [stdin, out, err, watcher] = child.stdio ?? []
      // What it has left running with its output elsewhere, such as a server, may stay.
      if (watcher instanceof Writable) watcher.on("error", () => {}).end("\n")
      for (const stream of [stdin, out, err]) stream?.destroy()
      give({
        exitCode: (child.pid && child.exitCode) ?? undefined,
        fault: exitFault(child.exitCode, child.signalCode) ?? cut
      })
    }
    for (const [stream, tail] of [
      [child.stdout, stdout],
      [child.stderr, stderr]
    ] as const) {
      stream?.on("error", () => {}).on("close", () => --open === 0 && hasExited() && finish())
      stream?.on("data", (chunk: Buffer) => {
        tail.add(chunk)
        both.add(chunk)
        printed += chunk.length
        if (printed > mostMegabytes * 2 ** 20) finish(`printed more than ${mostMegabytes} MB`)
      })
    }
    const after = (millis: number, fault: string) => isOver || timers.push(setTimeout(finish, millis, fault))
    child.on("error", (cause) => finish(notStarted(cause)))
    child.on("exit", () =>
      open === 0
        ? finish()
        : after(graceMs, "left a process behind that kept its output open; redirect that, as in >/dev/null 2>&1")
    )
    after(command.timeoutMs, `took longer than ${command.timeoutMs / 1000} s`)
    timers.push(setInterval(() => cutOff() && finish(cutOff()), 100))
    child.stdin?.on("error", () => {}).end(command.stdin)
    return Effect.sync(() => finish("was interrupted"))
  })
