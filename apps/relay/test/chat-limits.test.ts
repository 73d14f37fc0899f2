import { statSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, it } from "vitest"
import { textParts } from "../../../test/support/chat.ts"
import { startRelay } from "../../../test/support/relay.js"
import { withCursor } from "./with-cursor.ts"

it("keeps chats private and redacted on disk, and only their shape under `capture: metadata`", async () => {
  const { machine, start, stored, storedText } = await withCursor("acp")
  const chat = await start()
  const secret = `ghp_${"a1".repeat(18)}`
  const { id } = await chat.create("cursor")
  await chat.send(id, `run deploy ${secret}`)
  await chat.answer("once")
  await chat.idle(id)
  const url = `data:text/plain;base64,${btoa(secret)}`
  await chat.turn(id, "", { parts: [{ type: "file", mime: "text/plain", url }] })
  expect(storedText()).toContain("deploy [REDACTED]")
  expect(storedText()).not.toMatch(new RegExp(`${secret}|${btoa(secret)}`))
  expect(new Set(stored().map((path) => statSync(path).mode & 0o777))).toEqual(new Set([0o600]))

  machine.write("home/.hookline/config.yaml", "capture: metadata")
  const quiet = (await chat.create("cursor")).id
  await chat.send(quiet, "run quince")
  await chat.answer("once")
  await chat.idle(quiet)
  expect((await chat.history(quiet))[0]).toBe("user: run quince")
  await chat.relay.stop()
  expect(storedText()).not.toContain("quince")
  const again = await start()
  expect(await again.history(quiet)).toEqual([
    "user: [not recorded]",
    "assistant: [not recorded] / bash completed",
    "assistant: [not recorded]"
  ])
  expect(await again.turn(quiet, "more")).toBe("assistant: 2 auto agent: more")
})

it("refuses what is malformed, unknown or outside the allowed folders, and says why", async () => {
  const { machine, start, token } = await withCursor("acp")
  for (const path of ["elsewhere/secret.txt", "extra/notes.txt", "project-too/x"]) machine.write(path, "x")
  symlinkSync(join(machine.root, "elsewhere"), join(machine.project, "link"))
  const extra = join(machine.root, "extra")
  const chat = await start("--allow-dir", extra)
  expect(await (await chat.relay.request(token, "/chat/options")).json()).toMatchObject({
    folders: [machine.project, extra],
    agents: expect.arrayContaining([
      { id: "cursor", name: "Cursor", available: true },
      expect.objectContaining({ id: "kiro", available: false, hint: expect.stringContaining("Install") })
    ])
  })
  expect(await chat.post("/session")).toMatchObject({ status: 200, directory: machine.project })
  const { id, directory } = await chat.create("cursor", { directory: extra })
  expect(directory).toBe(extra)

  const prompt = `/session/${id}/prompt_async`
  const parts = textParts("hi")
  const file = (url, mime = "text/plain") => ({ parts: [{ type: "file", mime, url: String(url) }] })
  const cases = [
    ["/session", "{", 400, /not valid JSON/],
    ["/session", `{"title":${"[".repeat(9000)}${"]".repeat(9000)}}`, 400, /nested deeper/],
    ["/session", [], 400, /The body/],
    ["/session", { agent: "windsurf" }, 400, /cannot be run in a chat.*cursor/],
    ["/session", { agent: "kiro" }, 400, /not on the PATH. Install/],
    ["/session", { resume: "--force" }, 400, /^resume: is not a session's id$/],
    ["/session", { resume: "unheard-of" }, 400, /no cursor session "unheard-of"/],
    ...["link", "..", "../project-too"].map((way) => [
      `/session?directory=${machine.project}/${way}`,
      {},
      400,
      /--allow-dir/
    ]),
    [`/session?directory=${machine.project}/missing`, {}, 400, /not a folder/],
    ["/session?directory=.", {}, 400, /not an absolute path/],
    ["/session?directory=~/code", {}, 400, /home\/code is outside the folders/],
    [prompt, {}, 400, /^parts: is missing$/],
    [prompt, { parts: [{ type: "text", text: 1 }] }, 400, /parts.0.text/],
    [prompt, { parts: [] }, 400, /empty/],
    [prompt, { parts, messageID: "../x" }, 400, /messageID/],
    [prompt, { parts, agent: "yolo" }, 400, /agent, plan/],
    [prompt, { parts, model: { providerID: "cursor", modelID: "huge" } }, 400, /auto, large/],
    [prompt, { parts, model: { providerID: "other", modelID: "auto" } }, 400, /providerID/],
    [prompt, file(pathToFileURL(join(machine.project, "link/secret.txt"))), 400, /outside/],
    [prompt, file("ftp://localhost/x"), 400, /file:\/\//],
    [prompt, file("data:image/png;base64,AAAA", "image/png"), 400, /takes no image\/png/],
    [prompt, { parts: textParts("x".repeat(17 * 1024 * 1024)) }, 413, /16 MiB/],
    ["/session/ses_none/prompt_async", { parts }, 404, /no chat/],
    ["/permission/per_none/reply", { reply: "maybe" }, 400, /reply/]
  ]
  for (const [path, body, status, message] of cases)
    expect(await chat.post(path, body), path).toMatchObject({ status, message: expect.stringMatching(message) })
  expect(await chat.history(id)).toEqual([])
  const notes = pathToFileURL(join(extra, "notes.txt"))
  expect(await chat.turn(id, "", file(notes))).toBe(`assistant: 1 auto agent: ${notes}`)

  await chat.relay.stop()
  expect(await (await start()).post(prompt, { parts })).toMatchObject({
    status: 400,
    message: expect.stringMatching(/outside/)
  })
})

it("is off in a relay that other machines can reach, unless it is switched on, and checks --allow-dir", async () => {
  const { machine, token, start } = await withCursor("acp")
  expect((await machine.hookline(["relay", "--port", "0", "--allow-dir", "typo"])).stderr).toContain(
    "typo is not a folder"
  )
  const shared = ["--allow-host", "relay.test"]
  const off = await startRelay(machine, { args: shared })
  const response = await off.request(token, "/session", { method: "POST" })
  const refusal = [response.status, (await response.json()).message]
  await off.stop()
  expect(refusal).toEqual([403, expect.stringContaining("--chat")])
  expect(await (await start(...shared, "--chat")).post("/session")).toMatchObject({ status: 200 })
})
