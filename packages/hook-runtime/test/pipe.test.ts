// The talk between a hook and the daemon on Windows. Elsewhere a unix socket stands in for the named pipe.
import { once } from "node:events"
import { mkdtempSync } from "node:fs"
import { connect, createServer } from "node:net"
import { tmpdir } from "node:os"
import { join, sep } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { seeded } from "../../../test/support/seeded.js"
import { channelOf, readAddress, withDaemon } from "../src/pipe/protocol.ts"
import { pipeListener } from "../src/pipe/serve.ts"
import { encodeHeader } from "../src/spool/encode.ts"

// A socket's path has room for about 100 bytes.
const pipes = () => (process.platform === "win32" ? "\\\\.\\pipe\\" : mkdtempSync(join(tmpdir(), "p")) + sep)
const denial = { stdout: "no", stderr: "", exitCode: 0 }
const record = Buffer.concat([encodeHeader({ agent: "claude", event: "PreToolUse", env: {} }), Buffer.from("{}\n\0王")])

const listen = async (decide = async (_bytes) => ({ reply: denial })) => {
  const [home, listener, asked] = [scratchHome(), pipeListener(pipes()), [] as Array<string>]
  const desk = {
    ...{ build: "b", script: "none", noteWork: () => {}, variables: async () => undefined },
    decide: (bytes) => {
      asked.push(Buffer.from(bytes).toString())
      return decide(bytes)
    }
  }
  await home.run(listener.listen(desk))
  const isTaken = (build) => home.run(listener.isTaken({ build }))
  return { address: readAddress(join(home.root, "daemon.address")), asked, isTaken }
}

const ask = (address, more = {}) =>
  withDaemon(address, 20_000, ({ send, message }) => {
    send({ size: record.length, recordOnly: false, env: {}, ...more }, record)
    return message()
  })

const serve = async (onSocket) => {
  const pipe = `${pipes()}other-${process.pid}-${Math.random()}`
  const server = createServer(onSocket).listen(pipe)
  onTestFinished(() => void server.close())
  await once(server, "listening")
  return pipe
}

it("decides a hook's record, and only gives the neutral reply to one that records", async () => {
  const { address, asked, isTaken } = await listen()
  expect(await ask(address)).toEqual({ reply: denial })
  expect(await ask(address, { recordOnly: true })).toEqual({ reply: { stdout: "{}", stderr: "", exitCode: 0 } })
  expect(asked).toEqual([record.toString()])
  expect([await isTaken("b"), await isTaken("newer")]).toEqual([true, false])
})

it("gives a rule the variables that it needs, in whatever case the agent has them", async () => {
  const { address, asked } = await listen(async () => (asked.length === 1 ? { needs: ["Stage"] } : { reply: denial }))
  expect(await ask(address, { env: { STAGE: "prod", TOKEN: "secret" } })).toEqual({ reply: denial })
  expect(asked[1]).toBe(`hookline-variables\0Stage=prod\0\0${record}`)
})

it("says nothing to a caller without the home's key, and decides nothing for it", async () => {
  const { address, asked } = await listen()
  for (const opening of [`"wrong"\n{"size":${record.length},"env":{}}\n${record}`, "x".repeat(5000), "null\n"]) {
    const [socket, heard] = [connect(address.pipe), []]
    socket.on("data", (chunk) => heard.push(chunk)).on("error", () => {})
    socket.write(opening)
    await new Promise((resolve) => socket.on("close", resolve))
    expect(heard).toEqual([])
  }
  expect(asked).toEqual([])
  expect(await ask(address)).toEqual({ reply: denial })
})

it("sends no record to a program that has taken a dead daemon's pipe, and takes no answer from it", async () => {
  let heard = ""
  const pipe = await serve((socket) =>
    socket.on("data", (chunk) => {
      heard += chunk
      socket.write(`${chunk}${JSON.stringify({ reply: denial })}\n`)
    })
  )
  await expect(ask({ pipe, hookKey: "h", daemonKey: "d" })).rejects.toThrow("not the daemon's")
  expect(heard).toBe('"h"\n')
})

it("gives up on a daemon that hangs, or that cannot decide", async () => {
  const pipe = await serve((socket) => socket.resume())
  await expect(withDaemon({ pipe, hookKey: "h", daemonKey: "d" }, 50, async () => {})).rejects.toThrow("closed")
  await expect(ask((await listen(async () => undefined)).address)).rejects.toThrow("closed")
})

it("reads the same messages and bytes however the pipe cuts them", async () => {
  const random = seeded(24)
  const whole = Buffer.concat([Buffer.from('"王"\n{"a":"\\n"}\n'), record, Buffer.from("1\n")])
  const pipe = await serve(async (socket) => {
    for (let at = 0, size = 0; at < whole.length; at += size) {
      size = 1 + random(12)
      socket.write(whole.subarray(at, at + size))
      await new Promise(setImmediate)
    }
    socket.end()
  })
  for (let round = 0; round < 30; round++) {
    const { message, bytes } = channelOf(connect(pipe))
    const read = [await message(), await message(), await bytes(record.length), await message()]
    expect(read).toEqual(["王", { a: "\n" }, record, 1])
    await expect(message()).rejects.toThrow("closed")
  }
})
