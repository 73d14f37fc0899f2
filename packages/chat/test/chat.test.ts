import { mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { basename, dirname, join } from "node:path"
import * as HttpApi from "@effect/platform/HttpApi"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import { Guard, Host, Registry, Sink } from "@hookline/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it, onTestFinished } from "vitest"
import { isAlive, repository, until } from "../../../test/support/machine.js"
import { Chat, ChatApi, chatHandlers } from "../src/index.ts"

const runner = {
  programs: [basename(process.execPath)],
  acp: [join(repository, "test/support/fake-cursor-acp.cjs")],
  install: "",
  signIn: ""
}

const serve = (options = {}) => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "chat-")))
  const api = HttpApi.make("test").add(ChatApi)
  const chat = Chat.layer({
    ...{ folder: join(root, "chats"), folders: [root], version: "1", settings: Effect.succeed({}) },
    recorded: () => Effect.succeed({ folder: root, events: [] }),
    ...options
  })
  const { handler, dispose } = HttpApiBuilder.toWebHandler(
    HttpApiBuilder.api(api).pipe(
      Layer.provide(chatHandlers(api)),
      Layer.provide(chat),
      Layer.provide([
        Host.layer({ env: { HOME: process.env.HOME, PATH: dirname(process.execPath) } }),
        Layer.succeed(Registry, { plugins: [{ id: "demo", runner }] }),
        Layer.succeed(Sink, { write: () => Effect.void }),
        Layer.succeed(Guard, { decide: () => Effect.succeed({ action: "pass" }) })
      ]),
      Layer.provideMerge(NodeHttpServer.layerContext)
    )
  )
  onTestFinished(dispose)
  const get = (path) => handler(new Request(`http://localhost${path}`))
  const post = (path, body = {}) =>
    handler(new Request(`http://localhost${path}`, { method: "POST", body: JSON.stringify(body) }))
  const send = (id, text, route = "prompt_async") =>
    post(`/session/${id}/${route}`, { parts: [{ type: "text", text }] })
  return {
    ...{ root, get, post, send, dispose },
    create: async () => (await (await post("/session")).json()).id,
    turn: async (id, text) => (await (await send(id, text, "message")).json()).parts[1].text,
    hasSaid: (id, text) => until(async () => (await (await get(`/session/${id}/message`)).text()).includes(text), text)
  }
}

const lastAgent = () => Number(readFileSync(join(process.env.HOME, "pids"), "utf8").trim().split("\n").at(-1))

it("ends an idle agent, and goes on through its resume", async () => {
  const chat = serve({ idleTime: "300 millis" })
  const id = await chat.create()
  expect(await chat.turn(id, "one")).toBe("1 auto agent: one")
  const first = lastAgent()
  await until(() => !isAlive(first), "the idle agent to end")
  expect(await chat.turn(id, "two")).toBe("2 auto agent: two")
})

it("bounds the live agents: an idle one makes room, and busy ones give 429", async () => {
  const chat = serve({ maxAgents: 1 })
  const one = await chat.create()
  const first = lastAgent()
  const two = await chat.create()
  expect(isAlive(first)).toBe(false)
  await chat.send(two, "wait")
  for (const { status, headers } of [await chat.post("/session"), await chat.send(one, "hi")])
    expect([status, headers.get("retry-after")]).toEqual([429, "5"])
  for (let waiting = 1; waiting < 32; waiting++) expect((await chat.send(two, "more")).status).toBe(204)
  expect((await chat.send(two, "one too many")).status).toBe(429)
  await chat.post(`/session/${two}/abort`)
  expect(await chat.turn(one, "hi")).toBe("1 auto agent: hi")
})

it("ends an agent that ignores an abort", async () => {
  const chat = serve()
  const id = await chat.create()
  await chat.send(id, "deaf")
  await chat.hasSaid(id, "Not listening")
  await chat.post(`/session/${id}/abort`)
  expect(isAlive(lastAgent())).toBe(false)
  expect(await chat.turn(id, "again")).toBe("2 auto agent: again")
})

it("ends turns, agents and streams with its scope", async () => {
  const chat = serve()
  const stream = (await chat.get("/global/event")).text()
  const id = await chat.create()
  const answer = chat.send(id, "wait", "message")
  await chat.hasSaid(id, "it over")
  await chat.dispose()
  expect((await (await answer).json()).info.error.data.message).toMatch(/relay stopped/)
  expect(isAlive(lastAgent())).toBe(false)
  const last = JSON.parse((await stream).trim().split("data: ").at(-1))
  expect(last).toMatchObject({ directory: chat.root, payload: { type: "session.idle" } })
})

it("says so when the agent cannot resume a recorded session, and keeps no chat", async () => {
  const chat = serve()
  const response = await chat.post("/session", { resume: "forgotten" })
  expect([response.status, (await response.json()).message]).toEqual([
    400,
    "demo cannot go on with the session forgotten: Session not found. Start a new chat."
  ])
  expect([await (await chat.get("/session")).json(), isAlive(lastAgent())]).toEqual([[], false])
})

it("refuses a prompt that it cannot keep, and shows none of it", async () => {
  let problem: string | undefined
  const chat = serve({
    settings: Effect.suspend(() => (problem ? Effect.fail({ message: problem }) : Effect.succeed({})))
  })
  const id = await chat.create()
  problem = "config.yaml is broken."
  const response = await chat.send(id, "hi")
  expect([response.status, (await response.json()).message]).toEqual([503, problem])
  problem = undefined
  expect(await (await chat.get(`/session/${id}/message`)).json()).toEqual([])
})

it("leaves alone a turn that another live relay is running", async () => {
  const first = serve()
  const id = await first.create()
  await first.send(id, "note", "message")
  await first.dispose()
  const file = join(first.root, "chats", id, "chat.json")
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), open: ["msg_x"], pid: process.ppid }))
  const second = serve({ folder: join(first.root, "chats"), folders: [first.root] })
  expect((await (await second.send(id, "hi")).json()).message).toMatch(/another relay/)
})
