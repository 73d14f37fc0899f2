// What the launcher does elsewhere, for Windows: spool, ask the daemon, reply. It is part of the program's entry point, and
// loads no package, so that a hook costs little more than starting Node.
import { appendFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { homeFiles, pathIn } from "@hookline/home/files"
import { encodeHeader, encodeTrailer } from "../spool/encode.ts"
import { exitWith, inLines, readInput } from "../stdio.ts"
import { type Answer, type Question, readAddress, withDaemon } from "./protocol.ts"

/** An installed hook that must go on without the daemon, and how far it has come. */
export interface Unanswered {
  readonly payload?: Uint8Array
  /** It has no trailer yet. */
  readonly record?: { readonly path: string; readonly bytes: Uint8Array }
  readonly hasDaemon?: boolean
}

/** As long as the launcher waits. */
const patienceMs = 4000

/** A receipt must be unique, but need not be secret, and loading `node:crypto` takes time. */
const randomDigits = (): string => String(Math.ceil(Math.random() * 2 ** 52))

/** `args` are those of an installed command after `hook`. With an answer, it ends this process. */
export const askDaemon = async (args: ReadonlyArray<string>, home: string, build: string): Promise<Unanswered> => {
  const [agent = "", flag, event] = args
  const address = readAddress(pathIn(home, homeFiles.daemonAddress))
  if (address?.build !== build || flag !== "--event") return {}
  if (!address.agents.includes(agent)) return { hasDaemon: true }
  const payload = await readInput(process.stdin, address.mostBytes)
  let progress: Unanswered = { payload }
  try {
    const env = Object.fromEntries(address.variables.map((name) => [name, process.env[name]]))
    const nonce = randomDigits() + randomDigits()
    const header = encodeHeader({ agent, event, cwd: process.cwd(), nonce, parents: "-", env })
    const path = join(pathIn(home, homeFiles.spool), `${process.env.HOOKLINE_PROBE ?? process.pid}.${randomDigits()}`)
    const bytes = Buffer.concat([header, payload])
    writeFileSync(path, bytes, { flag: "wx", mode: 0o600 })
    progress = { payload, record: { path, bytes } }
    const question: Question = { size: bytes.length, recordOnly: args.includes("--record-only"), env: process.env }
    await withDaemon(address, patienceMs, async ({ send, message }) => {
      send(question, bytes)
      const { reply, verdict } = await message<Answer>()
      if (!reply) return
      // Before the pipe closes, which is when the daemon starts a drain.
      appendFileSync(path, encodeTrailer(verdict))
      exitWith(inLines(reply))
    })
    return { ...progress, hasDaemon: true }
  } catch {
    return progress
  }
}
