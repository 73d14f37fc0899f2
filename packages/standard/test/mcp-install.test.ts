import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { Registry } from "@hookline/core"
import { Effect } from "effect"
import { describe, expect, it } from "vitest"
import { agentsOf, Hookline, installHooks, installServer, Reporter, uninstallHooks } from "../src/index.ts"
import { checkServer } from "../src/setup/mcp.ts"

const setUp = (files: Record<string, string> = {}) => {
  const home = mkdtempSync(join(tmpdir(), "user-"))
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(home, name)), { recursive: true })
    writeFileSync(join(home, name), text)
  }
  for (const [name, text] of Object.entries({ "build/lib/hookline.cjs": "", "app/.keep": "", ...files }))
    write(name, text)
  const told: Array<string> = []
  const tell = (text: string) => Effect.sync(() => void told.push(text))
  const reporter = {
    step: ({ state }) => tell(state),
    finding: ({ message }) => tell(message),
    text: tell,
    advice: tell
  }
  const site = { home: join(home, ".hookline"), project: join(home, "app"), dryRun: false }
  const bundle = { folder: join(home, "build"), build: "0123456789ab" }
  const on = (use, ids: ReadonlyArray<string>, scope = "user", more = {}) =>
    Effect.flatMap(Registry, ({ plugins }) =>
      use(agentsOf(plugins.filter(({ id }) => ids.includes(id))), { ...site, scope, bundle, ...more })
    ).pipe(
      Effect.provideService(Reporter, reporter),
      Effect.provide(Hookline.layer({ host: { home, env: {} } })),
      Effect.runPromise
    )
  const tree = () =>
    readdirSync(home, { recursive: true })
      .filter((name) => !String(name).startsWith(".hookline"))
      .sort()
  const command = { command: "/bin/sh", args: [join(home, ".hookline", "launcher.sh"), "--mcp"] }
  return { home, told, on, tree, write, command, read: (name: string) => readFileSync(join(home, name), "utf8") }
}

const places = {
  claude: [".claude.json", ".mcp.json"],
  copilot: [".copilot/mcp-config.json", ".mcp.json"],
  codex: [".codex/config.toml", ".codex/config.toml"],
  gemini: [".gemini/settings.json", ".gemini/settings.json"],
  opencode: [".config/opencode/opencode.json", "opencode.json"],
  kilo: [".config/kilo/kilo.json", "kilo.json"],
  qwen: [".qwen/settings.json", ".qwen/settings.json"],
  droid: [".factory/mcp.json", ".factory/mcp.json"],
  grok: [".grok/config.toml", ".grok/config.toml"],
  pi: [".pi/agent/mcp.json", ".pi/mcp.json"],
  cursor: [".cursor/mcp.json", ".cursor/mcp.json"],
  windsurf: [".config/devin/mcp_config.json", ".devin/mcp_config.json"],
  kiro: [".kiro/settings/mcp.json", ".kiro/settings/mcp.json"]
}

it.each(Object.entries(places))(
  "%s gets the server in both places, and nothing is left of it",
  async (id, [own, shared]) => {
    const { home, on, tree, read, command } = setUp()
    const before = tree()
    await on(installServer, [id])
    await on(installServer, [id], "project")
    expect(read(own)).toContain(command.args[0])
    expect(statSync(join(home, own)).mode & 0o077).toBe(0)
    // It can be committed: it names no home, and has nothing that an agent would paste a variable into.
    expect(read(`app/${shared}`)).toMatch(/^[^$]*--mcp[^$]*$/)
    expect(read(`app/${shared}`)).not.toContain(home)
    await on(uninstallHooks, [id])
    expect(tree()).toEqual(before)
  }
)

const savedFiles = {
  gemini: [
    "",
    "{}",
    "{\n}\n",
    "// only a comment",
    '\uFEFF{\r\n\t"a": 1, // why\r\n}\r\n',
    '{"mcpServers":{ }}',
    '{\n  "mcpServers": {\n    // none yet\n  }\n}',
    '{\n  "mcpServers": { "db": { "command": "db" } },\n  "hooks": {}\n}\n'
  ],
  codex: [
    "",
    "\n",
    "# only a comment",
    '\uFEFFmodel = "x" # why\r\n\r\n[mcp_servers.db]\r\ncommand = "db"\r\n\r\n\r\n',
    'big = 9007199254740993\nnotes = """\n[mcp_servers.hookline]\n"""\n[mcp_servers]\n'
  ]
}

describe.each(["gemini", "codex"] as const)("%s", (id) => {
  it.each(savedFiles[id])("gets the same bytes back: %j", async (text) => {
    const [name] = places[id]
    const { on, read, told } = setUp({ [name]: text })
    await on(installServer, [id], "user", { dryRun: true })
    expect(read(name)).toBe(text)
    await on(installServer, [id])
    await on(installServer, [id])
    expect(told).toEqual(["would install", "installed", "already has"].map((done) => `${done} the MCP server`))
    await on(uninstallHooks, [id])
    expect(read(name)).toBe(text)
  })
})

it.each([undefined, "{}\n", '{\n  "a": 1\n}\n'])("shares a file with hooks, in any order: %j", async (text) => {
  const name = ".gemini/settings.json"
  for (const steps of [
    [installHooks, installServer],
    [installServer, installHooks]
  ]) {
    const { home, on, read, command } = setUp(text === undefined ? {} : { [name]: text })
    for (const step of steps) await on(step, ["gemini"])
    await on(installHooks, ["gemini"], "user", { recordOnly: true })
    expect(JSON.parse(read(name))).toMatchObject({ hooks: {}, mcpServers: { hookline: command } })
    await on(uninstallHooks, ["gemini"])
    expect(existsSync(join(home, ".gemini")) ? read(name) : undefined).toBe(text)
  }
})

it("keeps what Codex has written since, and takes the server's own tables with it", async () => {
  const name = ".codex/config.toml"
  const { on, read, write } = setUp({ [name]: "# mine\n" })
  await on(installServer, ["codex"])
  const later = '\n# trusted\n[projects."/app"]\ntrust_level = "trusted"\n'
  write(name, `${read(name)}${later}\n[mcp_servers.hookline.tools.search]\napproval_mode = "approve"\n`)
  await on(uninstallHooks, ["codex"])
  expect(read(name)).toBe(`# mine\n${later}`)
})

it("keeps a file that two agents read until both have left", async () => {
  const { home, on, read } = setUp()
  await on(installServer, ["claude", "copilot"], "project")
  await on(uninstallHooks, ["claude"], "project")
  expect(read("app/.mcp.json")).toContain("--mcp")
  await on(uninstallHooks, ["copilot"], "project")
  expect(existsSync(join(home, "app/.mcp.json"))).toBe(false)
})

it("leaves the user's own entry of that name", async () => {
  const mine = '{"mcpServers":{"hookline":{"command":"npx","args":["hookline","mcp"]}}}'
  const { on, read, told } = setUp({ ".claude.json": mine })
  await on(installServer, ["claude"])
  await on(uninstallHooks, ["claude"])
  expect([read(".claude.json"), told[1]]).toEqual([mine, expect.stringContaining("left as it is")])
})

it.each([
  ["claude", '{"mcpServers":[]}', '"mcpServers" should be an object'],
  ["codex", "a = 1\nb = ", "on line 2"],
  ["codex", 'mcp_servers = { db = { command = "db" } }', "should be written with [headers]"]
] as const)("refuses a file of %s's that cannot take it: %s", async (id, text, cause) => {
  const { on, read } = setUp({ [places[id][0]]: text })
  await expect(on(installServer, [id])).rejects.toThrow(cause)
  await on(uninstallHooks, [id])
  expect(read(places[id][0])).toBe(text)
})

it("is checked by doctor, which mends an entry for another home and keeps the user's additions", async () => {
  const { home, on, read, write, command } = setUp()
  const check = () => on(([agent]) => checkServer(agent), ["claude"])
  await on(installServer, ["claude"])
  expect(await check()).toEqual({ files: [join(home, ".claude.json")], findings: [] })
  const moved = { command: "/bin/sh", args: ["/old/launcher.sh", "--mcp"], timeout: 5 }
  write(".claude.json", JSON.stringify({ mcpServers: { hookline: moved } }))
  const [stale] = (await check()).findings
  await on(() => stale.repair, [])
  expect(JSON.parse(read(".claude.json")).mcpServers.hookline).toEqual({ ...command, timeout: 5 })
  write(".claude.json", "{}")
  expect((await check()).findings).toMatchObject([{ level: "note", message: expect.stringContaining("is gone") }])
})
