// How a hook on Windows talks to the daemon. Each message is a line of JSON, and a question's record follows its line.
// Any user can list pipes, and take a name that is free. So each side first shows a key from a file in the home.
import { readFileSync } from "node:fs"
import type { Socket } from "node:net"
import type { Reply } from "@hookline/core"

/** What a daemon writes into the home once it listens. */
export interface Address {
  readonly pipe: string
  readonly pid: number
  readonly build: string
  readonly hookKey: string
  readonly daemonKey: string
  /** What a hook must know to write its record: whose hooks these may be, their variables, and the most to keep. */
  readonly agents: ReadonlyArray<string>
  readonly variables: ReadonlyArray<string>
  readonly mostBytes: number
}

export interface Question {
  /** The length of the record that follows. */
  readonly size: number
  readonly recordOnly: boolean
  /** Rules may name any variable, and a drain needs some. They never reach the disk. */
  readonly env: Readonly<Record<string, string | undefined>>
}

/** Without a reply, the hook must go on by itself, as it must to run commands. */
export interface Answer {
  readonly reply?: Reply
  readonly verdict?: string | undefined
}

export const readAddress = (path: string): Address | undefined => {
  try {
    const address: Address = JSON.parse(readFileSync(path, "utf8"))
    return typeof address.pipe === "string" && Array.isArray(address.agents) ? address : undefined
  } catch {
    return undefined
  }
}

/** One side of a connection. Reading fails once the other has gone. */
export interface Channel {
  readonly send: (message: unknown, bytes?: Uint8Array) => void
  readonly message: <Message>(mostBytes?: number) => Promise<Message>
  readonly bytes: (size: number) => Promise<Uint8Array>
}

export const channelOf = (socket: Socket): Channel => {
  let [chunks, size, wake]: [Array<Buffer>, number, () => void] = [[], 0, () => {}]
  socket.on("error", () => {}).on("close", () => wake())
  socket.on("data", (chunk: Buffer) => {
    size += chunk.length
    chunks.push(chunk)
    wake()
  })
  const more = () =>
    new Promise<void>((resolve, reject) => {
      if (socket.destroyed) reject(new Error("The pipe was closed"))
      wake = resolve
    })
  const bytes = async (length: number) => {
    while (size < length) await more()
    const all = Buffer.concat(chunks)
    chunks = [all.subarray(length)]
    size -= length
    return all.subarray(0, length)
  }
  return {
    bytes,
    send: (message, rest = new Uint8Array()) =>
      void socket.write(Buffer.concat([Buffer.from(`${JSON.stringify(message)}\n`), rest])),
    message: async (mostBytes = Number.POSITIVE_INFINITY) => {
      while (!chunks.some((chunk) => chunk.includes(10))) {
        if (size > mostBytes) throw new Error("The message is too long")
        await more()
      }
      return JSON.parse((await bytes(Buffer.concat(chunks).indexOf(10) + 1)).toString())
    }
  }
}

/** Has a talk with the daemon at an address. It fails if that takes too long, or if what listens there is no daemon of this home. */
export const withDaemon = async <A>(
  { pipe, hookKey, daemonKey }: Address,
  millis: number,
  talk: (channel: Channel) => Promise<A>
): Promise<A> => {
  const socket = process.getBuiltinModule("node:net").connect(pipe)
  const deadline = setTimeout(() => socket.destroy(), millis)
  try {
    const channel = channelOf(socket)
    channel.send(hookKey)
    if ((await channel.message(100)) !== daemonKey) throw new Error("The pipe is not the daemon's")
    return await talk(channel)
  } finally {
    clearTimeout(deadline)
    socket.destroy()
  }
}
