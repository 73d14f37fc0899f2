// Each example, copied out of the checkout, with only the tarballs that its own package.json leads to.
import { cpSync, existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { manifestOf, published, tarballOf } from "../../scripts/workspace.js"
import { repository } from "../support/machine.js"
import { claudeCall } from "../support/payloads.ts"
import { useNewUser } from "./user.ts"

const examples = join(repository, "examples")

/** hookline's packages that some depend on, with those. No registry has them yet. */
const withOwnDependencies = (dependencies = {}) =>
  published
    .filter(({ manifest }) => manifest.name in dependencies)
    .flatMap(({ manifest }) => [manifest.name, ...withOwnDependencies(manifest.dependencies)])

const copyOf = async (name) => {
  const user = useNewUser()
  const cwd = join(user.machine.root, name)
  cpSync(join(examples, name), cwd, { recursive: true })
  const npm = (...args) => user.must("npm", args, { cwd })
  const tarballs = [...new Set(withOwnDependencies(manifestOf(cwd).dependencies))].map((one) => tarballOf(one))
  if (tarballs.length > 0) await npm("install", "--ignore-scripts", ...tarballs)
  const installCli = async () => {
    await user.must("npm", ["install", "--global", tarballOf("@hookline/cli")])
    user.machine.env.PATH = `${user.globalBin("")}:${user.machine.env.PATH}`
    return (args, options?) => user.must("hookline", args, { cwd, ...options })
  }
  return { ...user, npm, installCli }
}

const writesShellCalls = async ({ npm, machine }, name) => {
  await npm("start")
  const events = machine.read(`${name}/shell.ndjson`).trim().split("\n").map(JSON.parse)
  expect(events.map(({ type, tool }) => `${type} ${tool.kind}`)).toEqual([
    "tool.requested shell",
    "tool.finished shell"
  ])
}

const checks = {
  "one-source": async ({ npm }) =>
    expect(await npm("start", "--silent")).toBe(
      "read: /home/dev/shop/src/price.py\nedit: /home/dev/shop/src/price.py\nshell: python -m pytest\n"
    ),
  pipeline: writesShellCalls,
  "pipeline-effect": writesShellCalls,
  "third-app": async ({ npm, installCli }) => {
    await (await installCli())(["ingest", "--source", "claude"], { input: claudeCall("make test") })
    expect(await npm("start", "--silent")).toBe("Bash: 1\n")
  },
  guard: async ({ npm, installCli }) => {
    const hookline = await installCli()
    expect(await npm("test")).toContain("pass 2")
    await hookline(["plugins", "add", "."])
    const explained = await hookline(["policy", "explain", "--json", "echo {} > package-lock.json"])
    expect(JSON.parse(explained)).toMatchObject({ action: "deny", rule: "no-production" })
  },
  "acme-agent": async ({ npm, installCli }) => {
    const hookline = await installCli()
    expect(await npm("test")).toMatch(/✔ acme conforms.*fail 0/s)
    await hookline(["plugins", "add", "."])
    await hookline(["backfill", "--source", "acme", "--path", "fixtures/sessions/one-turn/history"])
    expect(JSON.parse(await hookline(["stats", "--json"]))).toMatchObject({ calls: 2, prompts: 1 })
  }
}

it("leaves out no example", () => {
  const folders = readdirSync(examples).filter((name) => existsSync(join(examples, name, "package.json")))
  expect(Object.keys(checks).sort()).toEqual(folders.sort())
})

it.each(Object.entries(checks))("runs %s from a copy", async (name, check) => check(await copyOf(name), name))
