// Hooks whose command is still hookline's, but that an edit beside it has narrowed or switched off.
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { useTeam } from "../support/team.ts"
import { useMachine } from "../support/use-machine.ts"

const policy = "rules: [{ id: no-publish, match: { command: npm publish }, action: deny, reason: Use CI. }]\n"
const settings = "home/.claude/settings.json"

const altered = async (machine, ...flags) => {
  const { agents } = JSON.parse((await machine.hookline(["doctor", "--json", ...flags])).stdout)
  return agents.flatMap(({ id, findings }) =>
    findings.filter(({ message }) => message.includes("so it may not")).map((finding) => ({ id, ...finding }))
  )
}

it("tells the edits that can keep a hook from stopping a call from those that cannot", async () => {
  const machine = useMachine()
  await machine.install("claude")
  const hooksWith = (edits) => {
    const { hooks } = JSON.parse(installed)
    for (const [event, edit] of Object.entries(edits)) edit(hooks[event][0], hooks[event][0].hooks[0], hooks[event])
    machine.write(settings, JSON.stringify({ hooks }))
    return altered(machine, "--source", "claude")
  }
  const installed = machine.read(settings)
  const harmless = await hooksWith({
    PreToolUse: (group, handler) => {
      Object.assign(handler, { timeout: 1, async: false, statusMessage: "Checking", onFailure: "block" })
      Object.assign(group, { matcher: "", hooks: [{ type: "command", command: "./mine", async: true }, handler] })
    },
    UserPromptSubmit: (group) => Object.assign(group, { matcher: "*" }),
    // The copy is narrowed, but the first still sees every call.
    PostToolUse: (group, _, groups) => groups.unshift({ ...group, matcher: "Bash" })
  })
  expect(harmless).toEqual([])

  for (const [edit, named] of [
    [(group) => Object.assign(group, { matcher: "Edit|Write" }), '"matcher": "Edit|Write"'],
    [
      (_, handler) => Object.assign(handler, { async: true, if: "Bash(git *)" }),
      '"async": true and "if": "Bash(git *)"'
    ],
    [(_, handler) => Object.assign(handler, { timeout: 0.5 }), '"timeout": 0.5'],
    [(_, handler) => Object.assign(handler, { enabled: false }), '"enabled": false']
  ])
    expect(await hooksWith({ PreToolUse: edit, SessionStart: edit })).toMatchObject([
      { level: "note", message: expect.stringMatching(/SessionStart hook .* may not record everything/) },
      {
        level: "problem",
        message: expect.stringContaining(`PreToolUse hook in ${join(machine.root, settings)} has ${named},`)
      }
    ])
})

it("finds a matcher in the file of each agent that shares one with the user, and nothing in what init wrote", async () => {
  const machine = useMachine()
  const ids = (await machine.json("sources")).map(({ id }) => id)
  await machine.hookline(["init", ...ids.flatMap((id) => ["--source", id])])
  expect(await altered(machine)).toEqual([])
  const sharing = ["antigravity", "claude", "codex", "cursor", "droid", "gemini", "kimi", "qwen", "windsurf"]
  for (const { files } of (await machine.json("sources")).filter(({ id }) => sharing.includes(id)))
    for (const { path } of files) {
      const text = readFileSync(path, "utf8")
      writeFileSync(
        path,
        text.replace(/"command":/g, '"matcher": "x", $&').replace(/^command =/gm, 'matcher = "x"\n$&')
      )
    }
  const stopping = (await altered(machine)).filter(({ level }) => level === "problem").map(({ id }) => id)
  expect([...new Set(stopping)].sort()).toEqual(sharing)
}, 120_000)

it("shows such a machine as not guarded after its next turn, and fails a job", async () => {
  const team = await useTeam(policy)
  const job = await team.join("ci")
  const { Stop } = await job.install("claude")
  expect(await team.stateOf("ci")).toMatchObject({ guarded: true })
  const { hooks } = JSON.parse(job.read(settings))
  hooks.PreToolUse[0].hooks[0].async = true
  job.write(settings, JSON.stringify({ hooks }))
  await job.fire(Stop, { hook_event_name: "Stop", session_id: "s1", cwd: job.project })
  await expect
    .poll(() => team.stateOf("ci"), { timeout: 60_000 })
    .toMatchObject({ guarded: false, problems: ["hooks-changed"] })
  expect(await job.hookline(["init", "--source", "claude", "--require-policy"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/is not under it\. hookline's PreToolUse hook .* has "async": true/)
  })
}, 120_000)
