import { win32 } from "node:path"
import * as FastCheck from "effect/FastCheck"
import { describe, expect, it } from "vitest"
import { deriveSession, describeTool } from "../src/index.ts"
import { hashOf, isInFolder, type PathSystem, pathKey, spellPath, windowsPathFrom } from "../src/support.ts"
import { finished, requested } from "./events.ts"

const r = String.raw
const systems = {
  windows: { platform: "win32" },
  linux: { platform: "linux" },
  wsl: { platform: "linux", distribution: "ubuntu" },
  mac: { platform: "darwin" }
} satisfies Record<string, PathSystem>

describe("on Windows", () => {
  it.each(
    Object.entries({
      "C:\\a": [
        ...[r`C:\a`, "c:/a/", "/c:/a", "/c/a", "/cygdrive/c/a", "/mnt/c/a", r`\\?\C:\a`, r`\\.\c:\a`, "//?/C:/a"],
        ...[r`\??\C:\a`, r`\\wsl$\Ubuntu\mnt\c\a`, r`\\localhost\C$\a`, "file:///c%3A/a", "file://localhost/C:/%61"],
        ...[r`C:\a. .`, r`C:\a::$DATA`, r`C:\a:$I30:$INDEX_ALLOCATION`, r`C:\..\..\b\..\.\\a`]
      ],
      "C:\\": ["c:", "/c", "C:/", r`\\?\C:\a\..`],
      "\\\\server\\share\\a": [
        ...[r`\\server\share\a`, "//server/share/a", r`\\?\UNC\server\share\a`, r`\\.\unc\server\share\a`],
        ...["file://server/share/a", r`\\server\share\..\a`]
      ],
      "\\\\wsl.localhost\\ubuntu\\home\\A.": [r`\\wsl$\Ubuntu\home\A.`, r`\\?\UNC\WSL.localhost\UBUNTU\home\A.`],
      "C:\\a:stream": [r`C:\a:stream`]
    }).flatMap(([spelled, paths]) => paths.map((path) => [path, spelled]))
  )("%s is %s", (path, spelled) => expect(spellPath(path, systems.windows)).toBe(spelled))

  it.each([
    [r`..\b`, r`C:\work\a`, r`C:\work\b`],
    [r`\b`, r`D:\work`, r`D:\b`],
    ["d:b", r`D:\work`, r`D:\work\b`],
    ["e:b", r`D:\work`, r`E:\b`],
    ["/top", r`\\server\share\work`, r`\\server\share\top`],
    ["../../b", "//server/share/work", r`\\server\share\b`],
    ["c/b", "C:\\", r`C:\c\b`],
    ["/home/a", r`\\wsl$\Ubuntu\srv`, r`\\wsl.localhost\ubuntu\home\a`]
  ])("%s from %s is %s", (path, folder, whole) => expect(windowsPathFrom(path, folder)).toBe(whole))
})

it.each([
  ["windows", r`C:\Éa`, "/c/éA", true],
  ["windows", r`\\Server\Share\a`, "//server/share/A", true],
  ["windows", r`C:\a`, r`D:\a`, false],
  ["windows", r`C:\k`, "C:\\\u212A", false],
  ["windows", r`C:\é`, "C:\\e\u0301", false],
  ["windows", r`\\wsl$\Ubuntu\a`, r`\\wsl$\Ubuntu\A`, false],
  ["windows", r`\\wsl$\Ubuntu\a`, r`\\wsl$\Debian\a`, false],
  ["linux", r`C:\a`, r`\\?\c:\A`, true],
  ["linux", r`C:\a`, "/c/a", false],
  ["linux", r`C:\a`, "/mnt/c/a", false],
  ["linux", "/a/b", r`/a\b`, false],
  ["linux", "/Users/a", "/Users/A", false],
  ["linux", "/a", "/a.", false],
  ["linux", "/tmp/a", "/private/tmp/a", false],
  ["wsl", r`C:\a`, "/mnt/c/A", true],
  ["wsl", r`\\wsl$\Ubuntu\home\a`, "/home/a", true],
  ["wsl", r`\\wsl$\Debian\home\a`, "/home/a", false],
  ["wsl", "/home/a", "/home/A", false],
  ["mac", "/TMP/É", "/private/tmp/e\u0301", true],
  ["mac", "/Users/a/.ssh", "/users/a/.ßh", true],
  ["mac", "/i", "/ı", false],
  ["mac", "/usr", "/private/usr", false],
  ["mac", "/tmp2", "/private/tmp2", false]
] as const)("on %s, whether %s is %s: %s", (name, a, b, isSame) =>
  expect(pathKey(a, systems[name]) === pathKey(b, systems[name])).toBe(isSame)
)

describe("for any names", () => {
  const options = { seed: 24, numRuns: 300 }

  it("agrees with Node's reading of the plain spelling", () => {
    const names = FastCheck.array(FastCheck.constantFrom("a", "B c", "é", ".git", "mnt", "c", "."), { maxLength: 5 })
    const roots = FastCheck.constantFrom(
      ...["c:", "/C:", "/c", "/cygdrive/c", "/mnt/c", r`\\?\C:`, r`\\.\c:`].map((root) => [root, "C:"]),
      ...[r`\\s\t`, "//s/t", r`\\?\UNC\s\t`].map((root) => [root, r`\\s\t`])
    )
    const ending = FastCheck.constantFrom("x", "x.", "x ", "x::$DATA", "y/../x", "x/")
    const property = FastCheck.property(
      roots,
      names,
      ending,
      FastCheck.constantFrom("/", "\\"),
      ([root, plain], all, last, slash) => {
        const [path, expected] = [[root, ...all, last].join(slash), win32.join(`${plain}\\`, ...all, "x")]
        expect(spellPath(path, systems.windows)).toBe(expected)
        expect(isInFolder(path, win32.dirname(expected).toUpperCase(), systems.windows)).toBe(true)
        expect(isInFolder(`${expected}2`, path, systems.windows)).toBe(false)
      }
    )
    FastCheck.assert(property, options)
  })

  it("changes nothing the second time, and nothing of a path of Linux", () => {
    const pieces = ["/", "\\", "c", "c:", ".", "..", " ", "?", "UNC", "wsl$", "mnt", "file:", "%", "::$DATA"]
    const texts = FastCheck.array(FastCheck.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(""))
    const property = FastCheck.property(FastCheck.constantFrom("", "c:/", "//s/t/"), texts, (root, text) => {
      const spelled = spellPath(root + text, systems.windows)
      expect(spellPath(spelled, systems.windows)).toBe(spelled)
      expect(spellPath(`/home/${text}`, systems.linux)).toBe(`/home/${text}`)
    })
    FastCheck.assert(property, { ...options, numRuns: 3000 })
  })
})

describe("a call without an id that a hook and the history saw", () => {
  const read = (path: string, cwd: string) => describeTool({ name: "Read", kind: "read", input: { path }, cwd })
  const count = (...events) => deriveSession(events).calls.length
  const inHook = () => requested(read("src/a.ts", r`C:\Shop`))

  it.each([
    ["src/a.ts", r`c:\shop`, 1],
    ["src/a.ts", "file:///c%3A/Shop", 1],
    [r`\\?\C:\Shop\src\a.ts`, r`C:\Shop`, 1],
    ["file:///c%3A/Shop/src/a.ts", r`C:\Shop`, 1],
    ["src/b.ts", r`C:\Shop`, 2],
    ["src/a.ts", "/c/Shop", 2]
  ])("as %s in %s counts %i times", (path, cwd, times) =>
    expect(count(inHook(), finished(read(path, cwd), "ok", "history"))).toBe(times)
  )

  it.each([
    ["src/a.ts", r`C:\Shop\src\a.ts`],
    ["/c:/Shop/a.ts", r`C:\Shop\a.ts`],
    ["/c/Shop/a.ts", r`\c\Shop\a.ts`],
    ["//?/C:/Shop/a.ts", r`\\?\C:\Shop\a.ts`]
  ])("counts once if an earlier release stored the hook's %s as %s", (path, storedPath) => {
    const tool = read(path, r`C:\Shop`)
    const stored = { ...requested(tool), merge: { fingerprint: hashOf("read", [storedPath]) } }
    expect(count(stored, finished(tool, "ok", "history"))).toBe(1)
  })
})
