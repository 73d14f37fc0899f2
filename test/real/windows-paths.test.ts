// Every spelling of a folder, through the built CLI and on Wine's disks. Nothing that a payload names is run.
import { mkdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { claudeCall, ndjson } from "../support/payloads.ts"
import { makeWindows } from "./wine.js"

const r = String.raw
const projects = {
  "C:\\Work\\Café app": [
    ...[r`C:\Work\Café app`, "c:/work/CAFÉ APP", "/c/Work/Café app", r`\\?\C:\Work\Café app`],
    r`\\wsl$\Ubuntu\mnt\c\Work\Café app`
  ],
  "\\\\server\\share\\app": [r`\\server\share\app`, "//server/share/app", r`\\?\UNC\SERVER\share\App`],
  "\\\\wsl.localhost\\ubuntu\\home\\app": [r`\\wsl$\Ubuntu\home\app`, r`\\wsl.localhost\ubuntu\home\app`]
}

const policy = `rules:
  - { id: schema, match: { path: db/*.sql }, action: deny, reason: Write a migration. }
  - { id: notes, match: { path: notes/** }, action: allow }
`

let windows: Awaited<ReturnType<typeof makeWindows>>

beforeAll(async () => {
  windows = await makeWindows()
  // Wine takes a folder under `unc` for a share, so no server is asked.
  const shares = { "server/share": "app", "wsl.localhost/ubuntu": "home/app" }
  for (const [share, folder] of Object.entries(shares)) {
    const root = join(windows.prefix, "dosdevices/unc", share)
    mkdirSync(join(root, folder, ".hookline"), { recursive: true })
    symlinkSync(windows.local(r`${windows.project}\.hookline\policy.yaml`), join(root, folder, ".hookline/policy.yaml"))
  }
  windows.write(r`${windows.project}\.hookline\policy.yaml`, policy)
})

afterAll(() => windows?.dispose())

/** What Claude Code is told about writing a file. */
const decide = async (cwd: string, file_path: string, session_id = cwd) => {
  const input = claudeCall("", { cwd, session_id, tool_name: "Write", tool_input: { file_path, content: "" } })
  const { stdout } = await windows.hookline(["hook", "claude"], { input, cwd: windows.home })
  return JSON.parse(stdout).hookSpecificOutput?.permissionDecision
}

it("finds one policy and records one project, however the folder and the file are spelled", async () => {
  for (const spellings of Object.values(projects))
    for (const [at, cwd] of spellings.entries()) {
      const file = `${spellings.at(at - 1)}/db/a.sql`
      expect(await decide(cwd, file), `${file} from ${cwd}`).toBe("deny")
    }
  const sessionsWith = async (...flags: Array<string>) =>
    Object.fromEntries((await windows.json("sessions", ...flags)).map(({ session, project }) => [session, project]))
  const expected = Object.entries(projects).map(([project, spellings]) =>
    Object.fromEntries(spellings.map((spelling) => [spelling, project]))
  )
  expect(await sessionsWith("--project", "/c/WORK/café app")).toEqual(expected[0])
  expect(await sessionsWith("--project", r`\\Server\Share`)).toEqual(expected[1])
  expect(await sessionsWith("--path", r`//wsl$/Ubuntu/home/app/db/*.sql`)).toEqual(expected[2])
})

it("trusts a project under all its names, and guards it from outside", async () => {
  windows.write(r`C:\Work\Shop\.hookline\policy.yaml`, policy)
  expect(await decide(r`C:\Work\Shop`, "notes/a.md")).toBeUndefined()
  expect(await windows.hookline(["trust"], { cwd: r`c:\work\SHOP` })).toMatchObject({ status: 0 })
  expect(await decide("/c/Work/shop", r`\\?\C:\Work\Shop\Notes\a.md`)).toBe("allow")
  expect(await decide(windows.home, r`\\.\c:\work\shop.\DB\a.sql::$DATA`)).toBe("deny")
})

it("counts a call once that a hook and the history spell differently", async () => {
  const [session, name, timestamp] = ["gemini-1", "read_file", new Date().toISOString()]
  const hook = { hook_event_name: "BeforeTool", session_id: session, cwd: r`C:\Work\Blog`, timestamp }
  await windows.hookline(["hook", "gemini"], { input: { ...hook, tool_name: name, tool_input: { file_path: "a.md" } } })
  const toolCalls = [{ id: "call-1", name, args: { file_path: "a.md" }, status: "success" }]
  windows.write(r`.gemini\tmp\blog\.project_root`, r`c:\work\blog`)
  windows.write(
    r`.gemini\tmp\blog\chats\session-1.jsonl`,
    ndjson({ sessionId: session, projectHash: "0" }, { id: "1", type: "gemini", timestamp, toolCalls })
  )
  await windows.ok("backfill", "--source", "gemini")
  const requests = (await windows.ok("export", "--source", "gemini")).match(/"type":"tool\.requested"/g)
  expect(requests).toHaveLength(2)
  expect(await windows.json("list", "--source", "gemini")).toMatchObject([{ tool: { name, outcome: "ok" } }])
})
