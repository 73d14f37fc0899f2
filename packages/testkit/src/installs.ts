import { spawnSync } from "node:child_process"
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync
} from "node:fs"
import { dirname, join } from "node:path"
import { type Place, planInstall, planUninstall } from "@hookline/core"
import { type Change, type Installable, installStatus } from "@hookline/core/install"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { makeSandbox } from "./harness.ts"

/** A settings file that a user already has. */
export interface ExistingSettings {
  /** Its name in the fixtures' `settings` folder. */
  readonly fixture: string
  /** Where it lies: `home/...` or `project/...`. */
  readonly at: string
  /** The installer's options that make it edit this file. */
  readonly options?: Readonly<Record<string, string>>
}

const styles: Readonly<Record<string, (text: string) => string | Uint8Array>> = {
  "as it is": (text) => text,
  "with a BOM and CRLF": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "with tabs and no last line end": (text) => text.replaceAll("  ", "\t").trimEnd(),
  "with comments": (text) => `// mine\n${text.replace(/([\]}"])\n/g, "$1 // note\n")}`,
  "on one line": (text) => text.replace(/^\s*\/\/.*$/gm, "").replace(/\s*\n\s*/g, ""),
  "in UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le")
}

const { "on one line": _, ...lineStyles } = styles
const tomlStyles: typeof styles = {
  ...lineStyles,
  "with comments": (text) => `# mine\n${text.replace(/([\]"])\n/g, "$1 # note\n")}# [[last]]\n`
}

const setUp = (agent: Installable, scope: Place["scope"], options: ExistingSettings["options"] = {}) => {
  const sandbox = makeSandbox()
  const home = join(sandbox.root, "it's hookline")
  const site = { scope, project: sandbox.project, home, options, program: { launcher: join(home, "launcher.sh") } }
  const applyAll = <E, R>(plan: Effect.Effect<ReadonlyArray<Change>, E, R>) =>
    Effect.tap(plan, (changes) => Effect.all(changes.map((change) => change.apply)))
  return {
    ...sandbox,
    install: () => sandbox.run(applyAll(planInstall(agent, site))),
    uninstall: () => sandbox.run(applyAll(planUninstall(agent, site))),
    commands: async () => (await sandbox.run(installStatus(agent, site))).files.flatMap((file) => file.commands)
  }
}

const put = (path: string, content: string | Uint8Array): Buffer => {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return readFileSync(path)
}

const checkFresh = (agent: Installable, scope: Place["scope"]): void => {
  it(`installs once in ${scope} scope, and leaves nothing behind`, async () => {
    const { install, uninstall, commands, home, project } = setUp(agent, scope)
    expect(await install()).not.toEqual([])
    expect(await install()).toEqual([])
    expect(await commands()).not.toEqual([])
    await uninstall()
    expect([...readdirSync(home), ...readdirSync(project)]).toEqual([])
  })

  it(`installs ${scope} commands that are neutral without hookline`, async () => {
    const { install, commands, home, root } = setUp(agent, scope)
    await install()
    for (const command of await commands()) {
      const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", command], {
        env: { HOME: home },
        encoding: "utf8"
      })
      expect({ status, stdout: stdout.trim(), stderr }).toEqual({
        status: 0,
        stdout: agent.translator.neutral,
        stderr: ""
      })
      expect(command.includes(root), "names a path of this user").toBe(scope === "user")
    }
  })
}

const checkExisting = (agent: Installable, folder: string, { fixture, at, options }: ExistingSettings): void => {
  const text = readFileSync(join(folder, "settings", fixture), "utf8")
  const isToml = at.endsWith(".toml")
  const start = () => {
    const sandbox = setUp(agent, at.startsWith("home/") ? "user" : "project", options)
    return { ...sandbox, path: join(sandbox.root, at) }
  }

  it.each(Object.entries(isToml ? tomlStyles : styles))("gives the same bytes back %s", async (_, style) => {
    const { install, uninstall, path } = start()
    const before = put(path, style(text))
    expect((await install()).map((change) => change.path)).toContain(path)
    expect(await install()).toEqual([])
    await uninstall()
    expect(readFileSync(path).toString("latin1")).toBe(before.toString("latin1"))
  })

  it("keeps an edit that was made in between", async () => {
    const { install, uninstall, path } = start()
    const edit = (content: string) =>
      isToml ? `later = true\n${content}` : content.replace("{", '{\n  "later": true,')
    put(path, text)
    await install()
    put(path, edit(readFileSync(path, "utf8")))
    await uninstall()
    expect(readFileSync(path, "utf8")).toBe(edit(text))
  })

  it("keeps a symbolic link and the file's mode, and makes a backup", async () => {
    const { install, path, root } = start()
    const target = join(root, "dotfiles", "settings")
    put(target, text)
    chmodSync(target, 0o640)
    mkdirSync(dirname(path), { recursive: true })
    symlinkSync(target, path)
    const change = (await install()).find((made) => made.path === path)
    expect([lstatSync(path).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o640])
    expect(readFileSync(target, "utf8")).not.toBe(text)
    expect(readFileSync(change?.backup ?? "", "utf8")).toBe(text)
  })

  it("names a file that cannot be parsed, and leaves it untouched", async () => {
    const { install, path } = start()
    const broken = put(path, isToml ? `${text}[` : text.trimEnd().slice(0, -1))
    await expect(install()).rejects.toThrow(path)
    expect(readFileSync(path)).toEqual(broken)
  })
}

export const checkInstalls = (
  agent: Installable,
  folder: string,
  existing: ReadonlyArray<ExistingSettings>,
  scopes: ReadonlyArray<Place["scope"]>
): void => {
  for (const scope of scopes) checkFresh(agent, scope)
  for (const settings of existing) describe(`beside ${settings.at}`, () => checkExisting(agent, folder, settings))
}
