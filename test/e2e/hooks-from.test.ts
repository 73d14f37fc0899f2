import { join } from "node:path"
import { expect, it } from "vitest"
import { setUpCommands } from "../support/commands.ts"

const group = (command: string, matcher?: string, more = {}) => ({
  matcher,
  hooks: [{ type: "command", command, ...more }]
})
const [own, shared] = ["home/.claude/settings.json", "project/.claude/settings.json"]

it("runs the user's and a plugin's hooks in another agent, as Claude Code would, and translates their replies", async () => {
  const { machine, send, shell, prompt, stop, lines } = await setUpCommands("hooks_from: claude", "codex")
  const guard = group("cat >../payload; echo $CLAUDE_PROJECT_DIR $MINE >&2; exit 2", "Bash", { if: "Bash(git *)" })
  const hooks = {
    PreToolUse: [guard, guard],
    UserPromptSubmit: [group("echo Be brief; seq 1500"), group("true"), group(":")],
    Stop: [group(`echo '{"decision":"block","reason":"More"}'`)]
  }
  machine.write(own, JSON.stringify({ hooks, env: { MINE: "yes" }, enabledPlugins: { "on@m": true, "off@m": false } }))
  const plugins = Object.fromEntries(
    ["on", "off"].map((id) => [`${id}@m`, [{ scope: "user", installPath: join(machine.root, id) }]])
  )
  machine.write("home/.claude/plugins/installed_plugins.json", JSON.stringify({ version: 2, plugins }))
  const formatter = {
    PostToolUse: [
      group("{ cat; echo; } >>$CLAUDE_PLUGIN_ROOT/seen; test -d $CLAUDE_PLUGIN_DATA || exit 2", "Edit|Write")
    ]
  }
  machine.write(shared, JSON.stringify({ enabledPlugins: { "on@m": false } }))
  for (const id of ["on", "off"]) machine.write(`${id}/hooks/hooks.json`, JSON.stringify({ hooks: formatter }))

  expect(await prompt()).toMatchObject({ additionalContext: expect.stringMatching(/^Be brief\n1\n.*1500$/s) })
  expect(await shell("ls")).toEqual({})
  expect(await shell("true && A=1 git log")).toMatchObject({
    decision: "block",
    reason: expect.stringContaining(`${machine.project} yes`)
  })
  expect(JSON.parse(machine.read("payload"))).toMatchObject({
    hook_event_name: "PreToolUse",
    session_id: "s",
    tool_name: "Bash"
  })

  const command = "*** Begin Patch\n*** Add File: a.ts\n+one\n*** Update File: b.ts\n@@\n-old\n+new\n*** End Patch"
  expect(await send("PostToolUse", { tool_name: "apply_patch", tool_input: { command } })).toEqual({})
  expect(lines("on/seen").map((line) => JSON.parse(line))).toMatchObject([
    { tool_name: "Write", tool_input: { file_path: join(machine.project, "a.ts"), content: "one\n" } },
    {
      tool_name: "Edit",
      tool_input: { file_path: join(machine.project, "b.ts"), old_string: "old", new_string: "new" }
    }
  ])
  expect(machine.has("off/seen")).toBe(false)

  const demands = []
  for (let nth = 0; nth < 9; nth++) demands.push((await stop()).decision)
  expect(demands).toEqual([...Array(8).fill("block"), undefined])
})

it("has the policy judge what a hook rewrites", async () => {
  const policy =
    "hooks_from: claude\nrules: [{ id: no, match: { command: rm }, action: deny }, { id: guard, match: { command: git push }, run: exit 1 }]"
  const { machine, send } = await setUpCommands(policy, "gemini")
  const rewrite = (command) => {
    const reply = JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: { command } } })
    machine.write(own, JSON.stringify({ hooks: { PreToolUse: [group(`echo '${reply}'`)] } }))
    return send("BeforeTool", { tool_name: "run_shell_command", tool_input: { command: "ls", dir_path: "." } })
  }
  expect((await rewrite("ls -l")).tool_input).toEqual({ command: "ls -l", dir_path: "." })
  expect(await rewrite("rm a")).toMatchObject({ decision: "deny" })
  expect(await rewrite("git push")).toMatchObject({
    decision: "deny",
    reason: expect.stringContaining("instead: git push")
  })
})

it("runs a project's hooks only while they are trusted, and never where the agent runs them itself", async () => {
  const { machine, shell, prompt, payloadOf, lines } = await setUpCommands("hooks_from: claude", "codex")
  const settings = (word, more = {}) =>
    JSON.stringify({ hooks: { PreToolUse: [group(`echo ${word} >>../runs`)] }, ...more })
  machine.write(shared, settings("one"))
  await shell("ls")
  expect(await machine.ok("trust")).toContain("echo one >>../runs")
  machine.write(own, JSON.stringify({ env: { MINE: "since changed" } }))
  const [claude, cursor] = [await machine.install("claude", "--project"), await machine.install("cursor")]
  await shell("ls")
  const call = { tool_name: "Bash", tool_input: { command: "ls" } }
  await machine.fire(claude.PreToolUse, payloadOf("PreToolUse", call))
  await machine.fire(cursor.preToolUse, payloadOf("preToolUse", { ...call, tool_name: "Shell", cursor_version: "3" }))
  expect(lines("runs")).toEqual(["one"])

  for (const changed of [settings("two"), settings("one", { env: { PATH: "." } })]) {
    machine.write(shared, changed)
    expect((await prompt()).additionalContext).toContain("have changed since they were trusted")
    await shell("ls")
  }
  expect(lines("runs")).toEqual(["one"])
})

it("lists what will run, what cannot be carried over, and what can never work", async () => {
  const { machine } = await setUpCommands("hooks_from: claude", "codex")
  const hooks = {
    PreToolUse: [
      group("echo fine", "Bash"),
      group("echo rule", "Bash(git commit*)"),
      group("echo $CLAUDE_TOOL_INPUT"),
      group("if true; then"),
      group('"$CLAUDE_PROJECT_DIR"/gone.sh'),
      group("echo lower", "bash")
    ],
    Stop: [{ hooks: [{ type: "prompt", prompt: "Done?" }] }],
    WorktreeCreate: [group("echo tree")]
  }
  machine.write(own, JSON.stringify({ hooks }))
  machine.write(shared, JSON.stringify({ hooks: { Stop: [group("touch ../ran")] } }))
  const [{ hooks: listed }] = await machine.json("policy", "check")
  expect(listed.map(({ state, reason = "" }) => `${state} ${reason}`)).toEqual(
    [
      /^runs/,
      /^broken .*permission rule/,
      /^broken .*does not set/,
      /^broken The shell/,
      /^broken .*gone.sh does not exist/,
      /^broken No tool/,
      /^unsupported .*prompt/,
      /^unsupported .*WorktreeCreate/,
      /^untrusted/
    ].map((pattern) => expect.stringMatching(pattern))
  )
  expect(await machine.ok("policy", "check")).toMatch(/run in other agents:\n.*\(Bash\): echo fine/)
  expect((await machine.hookline(["policy", "check", "--strict"])).status).toBe(1)
  expect(machine.has("ran")).toBe(false)

  machine.write("home/.hookline/policy.yaml", "hooks_from: claud")
  expect(await machine.hookline(["policy", "check"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"claude"')
  })
})
