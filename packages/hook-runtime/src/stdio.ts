// A hook's input and output. The program's entry point uses them too, so this imports no package.
import fs from "node:fs"
import type { Readable } from "node:stream"
import type { Reply } from "@hookline/core"

/** What has arrived when a stream ends or has had two seconds: some agents never close it. Little past `mostBytes` is kept. */
export const readInput = (input: Readable, mostBytes: number): Promise<Uint8Array> =>
  new Promise((resolve) => {
    const chunks: Array<Buffer> = []
    let size = 0
    const finish = () => {
      clearTimeout(deadline)
      resolve(Buffer.concat(chunks))
    }
    const deadline = setTimeout(finish, 2000)
    input.on("end", finish).on("error", finish)
    input.on("data", (chunk: Buffer) => {
      if (size <= mostBytes) chunks.push(chunk)
      size += chunk.length
    })
  })

/** Taken now, since plugins get another. */
const { writeSync } = fs

/** A pipe may take only a part at a time, and a reader that has left takes nothing. */
const writeAll = (descriptor: number, text: string): void => {
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest))
    } catch (error) {
      if (Object(error).code !== "EAGAIN") return
    }
  }
}

/** Ends this process with a reply. */
export const exitWith = ({ stdout, stderr, exitCode }: Reply): never => {
  writeAll(1, stdout)
  writeAll(2, stderr)
  return process.exit(exitCode)
}

/** A reply as an agent gets it, with each text as a whole line. */
export const inLines = ({ stdout, stderr, exitCode }: Reply): Reply => ({
  stdout: stdout && `${stdout}\n`,
  stderr: stderr && `${stderr}\n`,
  exitCode
})
