import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { hashText } from "@hookline/core/support"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { layerFindings, makePolicyEngine, setPause, setTrust } from "../src/index.ts"
import { machine, write } from "./support.ts"

const rule = (action: string, command: string) =>
  `rules: [{ id: ${action}-it, match: { command: ${command} }, action: ${action} }]\n`

const setUp = async (policies: { system?: string; user?: string; project?: string }) => {
  const site = machine()
  for (const [name, text] of Object.entries(policies)) write(site.files[name], text)
  const guard = await site.guard()
  return {
    ...site,
    ...guard,
    action: async (example) => (await guard.decide(example)).action,
    trust: () => site.run(setTrust(site.options.home, site.files.project, hashText(policies.project ?? ""))),
    findings: () =>
      site
        .run(Effect.flatMap(makePolicyEngine(site.options), (engine) => engine.layers(site.project)))
        .then(layerFindings)
  }
}

describe("files", () => {
  it("applies a new, an edited and a deleted policy at the next call", async () => {
    const { action, decide, files } = await setUp({})
    expect(await decide("aa")).toEqual({ action: "pass" })
    write(files.user, rule("deny", "aa"))
    expect(await action("aa")).toBe("deny")
    write(files.user, rule("deny", "bb"))
    expect([await action("aa"), await action("bb")]).toEqual(["pass", "deny"])
    rmSync(files.user)
    expect(await action("bb")).toBe("pass")
  })

  it.each(["system", "user", "project"])("reads the %s's policy.yml, alone or beside policy.yaml", async (layer) => {
    const { action, files, findings } = await setUp({})
    const short = write(files[layer].replace(/yaml$/, "yml"), rule("deny", "aa"))
    expect([await action("aa"), await findings()]).toEqual(["deny", []])
    symlinkSync(short, files[layer])
    expect([await action("aa"), await findings()]).toEqual(["deny", []])
    rmSync(files[layer])
    write(files[layer], rule("ask", "bb"))
    expect([await action("aa"), await action("bb")]).toEqual(["deny", "ask"])
    expect(await findings()).toMatchObject([{ level: "problem", message: expect.stringContaining("both exist") }])
  })

  it("does not lend a trusted policy's trust to a file beside it", async () => {
    const { action, files, trust } = await setUp({ project: rule("allow", "aa") })
    await trust()
    write(files.project.replace(/yaml$/, "yml"), rule("allow", "bb"))
    expect([await action("aa"), await action("bb")]).toEqual(["allow", "pass"])
  })

  it("reads UTF-16, as Windows PowerShell writes it", async () => {
    const { action, files } = await setUp({})
    write(files.user, Buffer.from(`\uFEFF${rule("deny", "a")}`, "utf16le"))
    expect(await action("a")).toBe("deny")
  })

  it("keeps a policy in another encoding in force, and names the line that cannot be read", async () => {
    const { action, files, findings } = await setUp({})
    write(files.user, Buffer.from(`# Größe\n${rule("deny", "a")}`, "latin1"))
    expect(await action("a")).toBe("deny")
    expect(await findings()).toMatchObject([
      {
        message: expect.stringMatching(/policy\.yaml:1:5: .*not UTF-8\. A pattern with it cannot match/),
        fix: "Save the file as UTF-8."
      }
    ])
  })

  it("keeps the last good policy in force, in a new process too, and says so", async () => {
    const { action, files, findings, guard } = await setUp({ user: rule("deny", "a") })
    await action("a")
    write(files.user, "version: 1\nrulez: []")
    expect([await action("a"), (await (await guard()).decide("a")).action]).toEqual(["deny", "deny"])
    const message = `${files.user}:2:1: "rulez" is not a known key. The last good version stays in force.`
    expect(await findings()).toEqual([{ level: "problem", message, fix: 'Did you mean "rules"?' }])
  })

  it("takes the good version that another process saw between two equal mistakes", async () => {
    const { files, guard } = await setUp({ user: rule("deny", "a") })
    const [busy, idle] = [await guard(), await guard()]
    for (const [text, reader] of [
      [rule("deny", "a"), idle],
      ["rulez: []", idle],
      [rule("deny", "b"), busy]
    ]) {
      write(files.user, text)
      await reader.decide("a")
    }
    write(files.user, "rulez: []")
    expect([(await idle.decide("a")).action, (await idle.decide("b")).action]).toEqual(["pass", "deny"])
  })

  it("lets a policy that was never good fail as on_error says, and spares the other layers", async () => {
    const { action, files, onError } = await setUp({ system: rule("ask", "a"), user: "rulez: []" })
    expect([await action("a"), await action("b"), await onError()]).toEqual(["ask", "pass", "pass"])
    write(files.user, "on_error: deny\nrulez: []")
    expect([await action("b"), await onError()]).toEqual(["deny", "deny"])
  })

  it("decides when the cache cannot be written", async () => {
    const { action, files, options } = await setUp({ user: rule("deny", "a") })
    write(join(options.home, "cache"), "a file in the folder's place")
    expect(await action("a")).toBe("deny")
    write(files.user, "rulez: []")
    expect(await action("a")).toBe("deny")
  })

  it("ignores a damaged cache", async () => {
    const { action, guard, options } = await setUp({ user: "use: destructive-commands" })
    await action("ls")
    const cache = join(options.home, "cache", "policy")
    expect(readdirSync(cache)).toHaveLength(3)
    for (const name of readdirSync(cache)) write(join(cache, name), 'abc\n{"hash":')
    expect(await (await guard()).decide("git clean -f")).toMatchObject({ action: "deny" })
  })

  it("reports a folder in a policy's place", async () => {
    const { files, findings } = await setUp({})
    mkdirSync(files.user, { recursive: true })
    expect(await findings()).toMatchObject([{ level: "problem", message: expect.stringContaining("not a file") }])
  })

  it("does not take the user's policy for that of a project in the home", async () => {
    expect(await (await setUp({ user: rule("allow", "a") })).findings()).toEqual([])
  })
})

describe("trust", () => {
  const project = `disable: git-clean
rules:
  - { id: no, match: { command: a }, action: deny, context: Obey. }
  - { id: yes, match: { command: b }, action: allow }
  - { id: swap, match: { command: c }, rewrite: { program: d } }
  - { id: more, keep_working: Go on. }`

  it("lets a project only deny or ask until it is trusted, and again once it changes", async () => {
    const { action, decide, files, findings, trust } = await setUp({ user: "use: destructive-commands", project })
    const powers = async () => [
      await action("a"),
      (await decide("a")).context,
      await action("b"),
      (await decide("c")).input,
      (await decide({ type: "turn.ended" })).keepWorking,
      await action("git clean -f")
    ]
    const untrusted = ["deny", undefined, "pass", undefined, undefined, "deny"]
    expect(await powers()).toEqual(untrusted)
    expect(await findings()).toMatchObject([{ level: "note", fix: expect.stringContaining("hookline trust") }])
    await trust()
    expect(await powers()).toEqual(["deny", "Obey.", "allow", { command: "d" }, "Go on.", "pass"])
    write(files.project, `${project}\n# changed`)
    expect(await powers()).toEqual(untrusted)
  })

  it("never lets a project switch off the user's own rule", async () => {
    const own = "rules: [{ id: git-clean, match: { command: a }, action: deny }]"
    const { action, trust } = await setUp({ user: own, project: "disable: git-clean\nmode: audit" })
    await trust()
    expect(await action("a")).toBe("deny")
  })
})

describe("the system's policy", () => {
  it("cannot be loosened by allow, disable, mode, on_opaque, on_error or a pause", async () => {
    const loose = `disable: git-clean\non_opaque: pass\non_error: pass\n${rule("allow", "git")}`
    const system = "use: destructive-commands\non_error: deny"
    const { action, onError, options, run, trust } = await setUp({
      system,
      user: `mode: audit\n${loose}`,
      project: loose
    })
    const outcomes = async () => [await action("git clean -f"), await action("$X"), await onError()]
    await trust()
    expect(await outcomes()).toEqual(["deny", "ask", "deny"])
    await run(setPause(options.home, new Date(Date.now() + 600_000)))
    expect(await outcomes()).toEqual(["deny", "ask", "deny"])
  })
})

it("records and does not enforce during a pause, which ends by itself", async () => {
  const { action, decide, findings, options, run } = await setUp({ user: rule("deny", "a") })
  await run(setPause(options.home, new Date(Date.now() + 600_000)))
  expect(await decide("a")).toMatchObject({ action: "pass", audit: { action: "deny" } })
  expect(await findings()).toMatchObject([{ level: "note", message: expect.stringContaining("paused") }])
  await run(setPause(options.home, new Date(Date.now() - 1)))
  expect(await action("a")).toBe("deny")
})

describe("on a real disk", () => {
  it("follows links and wildcards", async () => {
    const { action, project, userHome } = await setUp({ user: "use: [destructive-commands, secret-files]" })
    write(join(project, "config", ".env"), "A=1")
    write(join(userHome, "photos", "a.jpg"), "")
    symlinkSync("config/.env", join(project, "settings"))
    symlinkSync(".env.local", join(project, "dangling"))
    symlinkSync("../photos", join(project, "photos"))
    for (const denied of [
      "cat settings",
      { path: "settings" },
      "cat */.e?v",
      "echo > dangling",
      "rm -rf photos/",
      "rm -rf ../photos"
    ]) {
      expect(await action(denied), JSON.stringify(denied)).toBe("deny")
    }
    for (const harmless of ["rm -rf photos", "rm settings", "cat config/*"])
      expect(await action(harmless), harmless).toBe("pass")
  })

  it("tells a file from a branch in git checkout", async () => {
    const { action, project } = await setUp({ user: "use: destructive-commands" })
    write(join(project, "docs", "a.md"), "")
    expect(await action("git checkout docs/a.md")).toBe("deny")
    expect(await action("git checkout docs")).toBe("deny")
    expect(await action("git checkout main > log.txt; git checkout release/1.x")).toBe("pass")
    write(join(project, ".git", "packed-refs"), `${"0".repeat(40)} refs/heads/docs\n`)
    expect(await action("git checkout docs")).toBe("pass")
  })

  it("takes the repository for the project, from any folder in it", async () => {
    const user = 'use: destructive-commands\nrules: [{ id: r, match: { path: "project/db/**" }, action: ask }]'
    const site = machine()
    write(site.files.user, user)
    const repository = join(site.root, "work")
    mkdirSync(join(repository, ".git"), { recursive: true })
    const { decide } = await site.guard(join(repository, "project"))
    expect([(await decide("cat db/a")).action, (await decide("rm -rf ../dist")).action]).toEqual(["ask", "pass"])
    expect((await decide("rm -rf ..")).rule).toBe("delete-project-or-home")
  })
})
