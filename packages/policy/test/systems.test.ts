// The paths of Windows, WSL and macOS, judged on any system. test/real/windows-paths.test.ts does it on a disk of Windows'.
import { join } from "node:path"
import { Host, type HostFacts } from "@hookline/core"
import * as Effect from "effect/Effect"
import { describe, expect, it } from "vitest"
import { type Example, exampleEvent, makePolicyEngine } from "../src/index.ts"
import { nearbyDisk } from "../src/match/nearby-disk.ts"
import { emptyDisk } from "../src/match/place.ts"
import { machine, write } from "./support.ts"

const r = String.raw
const presets = "use: [destructive-commands, secret-files, protect-hookline]"
const rule = (action: string, path: string) =>
  `rules: [{ id: mine, match: { path: ${JSON.stringify(path)} }, action: ${action} }]`

/** Gives the id of the rule that decides. */
const on = (facts: Partial<HostFacts> & { readonly home: string }, folder: string, policy: string) => {
  const { files, options, run } = machine()
  write(files.user, policy)
  const engine = run(Effect.provide(makePolicyEngine(options), Host.layer({ env: {}, ...facts })))
  const agentFiles = () => ["**/.agent/hooks.json", `${facts.home}/.agent/settings.json`]
  return async (example: Example, cwd = folder) =>
    (await run((await engine).judge(exampleEvent(example, cwd), { project: folder, agentFiles }))).decision.rule
}

const windows = { platform: "win32", home: r`C:\Users\Me`, env: { TEMP: r`C:\Users\Me\Temp` } } as const
const places = {
  "a drive": [
    ...[r`C:\work\Café`, "c:/WORK/CAFÉ", "/c:/work/Café", "/c/work/Café", "/cygdrive/c/work/Café", "/mnt/c/work/Café"],
    ...[r`\\?\C:\work\Café`, r`\\.\C:\work\Café`, r`\\wsl$\Ubuntu\mnt\c\work\Café`, "file:///c%3A/work/Caf%C3%A9"],
    ...[r`C:\work.\Café.`, r`C:\..\work\Café`]
  ],
  "a share": [r`\\server\share\app`, "//SERVER/share/App", r`\\?\UNC\server\share\app`],
  WSL: [r`\\wsl$\Ubuntu\home\app`, r`\\wsl.localhost\ubuntu\home\app`]
}

describe.each(Object.entries(places))("on Windows, a project on %s", (_, spellings) => {
  const [first = ""] = spellings
  const relative = `${presets}\n${rule("deny", "db/*.sql")}`
  const inFirst = on(windows, first, relative)
  const calls = (path: string): ReadonlyArray<Example> => [
    { kind: "edit", path },
    `touch '${path}'`,
    { command: `Set-Content '${path}' x`, shell: "powershell" }
  ]

  it.each(spellings)("is the same as %s", async (spelling) => {
    const judges = [inFirst, on(windows, spelling, relative)]
    for (const judge of [...judges, on(windows, first, rule("deny", `${spelling}/db/*.sql`))])
      for (const folder of [first, spelling]) {
        for (const call of calls(`${folder}/db/a.sql`))
          expect(await judge(call, first), JSON.stringify(call)).toBe("mine")
        expect(await judge("touch db/a.sql", folder)).toBe("mine")
        expect(await judge({ kind: "edit", path: `${folder}/src/db/a.sql` })).toBeUndefined()
      }
    for (const judge of judges) {
      expect(await judge(`rm -rf '${spelling}'`)).toBe("delete-project-or-home")
      expect(await judge(`rm -rf '${spelling}/../other'`)).toBe("delete-outside-project")
      expect(await judge(`rm -rf '${spelling}/dist'`)).toBeUndefined()
      expect(await judge(`rm -rf '${spelling}/.agent'`)).toBe("hook-settings")
      expect(await judge(`cd /tmp && touch '${spelling}/.hookline/policy.yaml'`)).toBe("hookline-files")
    }
  })
})

describe("the presets on Windows", () => {
  const judge = on(windows, r`D:\app`, presets)
  it.each<[Example, string | undefined]>([
    [{ path: ".ENV. " }, "env-files"],
    [{ path: ".env::$DATA" }, "env-files"],
    [{ path: "D:.env" }, "env-files"],
    [{ kind: "edit", path: r`.hookline::$INDEX_ALLOCATION\policy.yaml` }, "hookline-files"],
    [{ kind: "edit", path: r`\\localhost\c$\users\me\.AGENT\settings.json.` }, "hook-settings"],
    [{ command: r`cd C:\; Get-Content \Users\me\.ssh\id`, shell: "powershell" }, "private-keys"],
    [{ command: r`Remove-Item -Recurse \d\app\dist`, shell: "powershell" }, "delete-outside-project"],
    ["cat /c/users/me/.ssh/id", "private-keys"],
    ["rm -rf .AGENT", "hook-settings"],
    ["rm -rf /", "delete-project-or-home"],
    ["rm -rf /e/app", "delete-outside-project"],
    ["rm -rf //server/share/a", "delete-outside-project"],
    ["cat image > /dev/sdb", "raw-disk-write"],
    ["rm -rf /c/users/me/temp/build /tmp/build > /dev/null", undefined]
  ])("%j: %s", async (example, id) => expect(await judge(example)).toBe(id))
})

const mac = { platform: "darwin", home: "/Users/me" } as const
const linux = { platform: "linux", home: "/home/me" } as const
const wsl = { ...linux, env: { WSL_DISTRO_NAME: "Ubuntu" } }
const systems = { windows, mac, linux, wsl }

it.each<[keyof typeof systems, string, string, string, boolean]>([
  ["mac", "deny", "/etc/app/**", "/private/etc/app/a", true],
  ["mac", "deny", "/private/var/app/**", "/VAR/app/a", true],
  ["mac", "deny", "**/private/**", "/var/app/a", false],
  ["mac", "deny", "café/**", "CAFE\u0301/a", true],
  ["mac", "deny", "~/.ssh/**", "/users/ME/.ſsh/a", true],
  ["mac", "allow", "/tmp/app/**", "/private/tmp/app/a", true],
  ["mac", "allow", "/app/**", "/private/app/a", false],
  ["linux", "deny", "/etc/app/**", "/private/etc/app/a", false],
  ["linux", "deny", "C:/a/**", "/c/a/b", false],
  ["linux", "deny", "C:/a/**", "/mnt/c/a/b", false],
  ["linux", "deny", r`\\server\share\**`, "/server/share/a", false],
  ["linux", "deny", "db/**", r`db\a`, false],
  ["linux", "deny", "db/**", "DB/a", false],
  ["linux", "deny", "café/**", "cafe\u0301/a", true],
  ["linux", "allow", "café/**", "cafe\u0301/a", false],
  ["linux", "allow", "café/**", "café/a", true],
  ["wsl", "deny", r`C:\a\**`, "/mnt/c/A/b", true],
  ["wsl", "deny", "/mnt/c/a/**", r`C:\a\b`, true],
  ["wsl", "deny", "~/a/**", r`\\wsl$\Ubuntu\home\me\a\b`, true],
  ["wsl", "deny", r`\\wsl$\Ubuntu\srv\**`, "/srv/a", true],
  ["wsl", "deny", "~/a/**", r`\\wsl$\Debian\home\me\a\b`, false],
  ["windows", "deny", "/etc/app/**", r`C:\etc\app\a`, true],
  ["windows", "allow", "/data/**", r`E:\data\a`, false],
  ["windows", "allow", "docs/**", "DOCS/a", true],
  ["windows", "allow", "kit/**", "\u212Ait/a", false],
  ["windows", "allow", r`\\wsl$\Ubuntu\docs\**`, r`\\wsl$\Ubuntu\DOCS\a`, false]
])("on %s, whether %s of %s covers %s: %s", async (name, action, pattern, path, covers) => {
  const facts = systems[name]
  const judge = on(facts, `${facts.home}/app`, rule(action, pattern))
  expect(await judge({ kind: "edit", path })).toBe(covers ? "mine" : undefined)
})

it("reads Windows' variables in Git Bash, and nowhere else", async () => {
  const [text, policy] = ['cat "$USERPROFILE/notes/a"', rule("deny", "~/notes/**")]
  expect(await on(windows, r`C:\work`, policy)(text)).toBe("mine")
  expect(await on(mac, "/work", policy)(text)).toBeUndefined()
})

it("knows a project of macOS under /private and in other letter case", async () => {
  const judge = on(mac, "/var/www/App", presets)
  expect(await judge("rm -rf /private/var/www/app")).toBe("delete-project-or-home")
  expect(await judge("rm -rf /private/VAR/www/app/.Agent")).toBe("hook-settings")
  expect(await judge("rm -rf /private/var/www/app/dist /TMP/build")).toBeUndefined()
})

it("finds a project's policy in WSL by the name that Windows has for it", async () => {
  const { project, files, userHome } = machine()
  write(files.project, rule("deny", "db/**"))
  const [facts, share] = [{ ...wsl, home: userHome }, r`\\wsl$\Ubuntu${project.replaceAll("/", "\\")}`]
  expect(await on(facts, share, presets)({ kind: "edit", path: "db/a" })).toBe("mine")
  expect(await on(facts, join(userHome, "other"), presets)({ kind: "edit", path: r`${share}\db\a` })).toBe("mine")
})

it("looks at no server but those in use", () => {
  const real = (path: string) => path.replace("/Z:", "/UNC:/mapped/share")
  const disk = nearbyDisk({ ...emptyDisk, exists: () => true, real }, ["/UNC:/Own/share/app", "/Z:/app"])
  const paths = ["/C:/a", "/UNC:/own/other/a", "/UNC:/mapped/share/a", "/UNC:/other/share/a"]
  expect(paths.map(disk.exists)).toEqual([true, true, true, false])
})
