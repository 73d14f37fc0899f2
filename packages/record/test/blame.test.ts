import { mkdirSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { Effect } from "effect"
import { expect, it } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { seeded } from "../../../test/support/seeded.js"
import { deriveSession, entriesOf } from "../../core/src/index.ts"
import { observed } from "../../core/test/events.ts"
import { Store } from "../../store/src/index.ts"
import { attribute } from "../src/changes/attribute.ts"
import { fileEditsOf, withoutTabs } from "../src/changes/edits.ts"
import { localQueries, pose, withRecord } from "../src/index.ts"
import { created, edited, patched, replaced } from "./edits.ts"

const setUp = () => {
  const { user, run } = scratchHome()
  const cwd = join(user, "shop")
  const write = (name, text) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    writeFileSync(join(cwd, name), text)
  }
  const blame = (events, name = "f", typed = {}) =>
    Effect.gen(function* () {
      yield* (yield* Store).append(events)
      const { filter, input } = yield* pose(localQueries.blame.input, { file: join(cwd, name), ...typed })
      return yield* localQueries.blame.answer(filter, input)
    }).pipe(withRecord, run)
  /** A letter for each line: its session, or a dot. */
  const authors = async (...args: Parameters<typeof blame>) =>
    (await blame(...args)).map(({ session = "." }) => session).join("")
  return { user, cwd, write, blame, authors }
}

const [A, B] = [{ session: "A" }, { session: "B" }]

it("names the session and the prompt, in a file with a BOM and CRLF, and nobody for a person's line", async () => {
  const { cwd, write, blame, authors } = setUp()
  write("f", "\uFEFFone\r\nTWO\r\nmine\r\nfour\r\n")
  const events = [
    created("f", "one\ntwo\nthree\nfour\n", cwd, A),
    observed({ type: "prompt.submitted", text: "Shout", ...B }),
    patched("*** Update File: f\n@@\n-one\n-two\n+one\n+TWO\n three", cwd, B)
  ]
  const lines = await blame(events)
  expect(lines.slice(1, 3)).toEqual([
    { line: 2, text: "TWO", agent: "test", ...B, time: events[2].time, prompt: "Shout", id: events[2].id },
    { line: 3, text: "mine" }
  ])
  expect([await authors([]), await authors([], "f", B), await authors([], "f", { lines: "known" })]).toEqual([
    "AB.A",
    ".B..",
    "ABA"
  ])
})

const copy = ["const rows = await loadEveryRow()", "validateEveryRow(rows)"]

it.each<[string, string, (cwd: string) => Array<unknown>, string]>([
  ["context", "old\nnew\nend\n", (cwd) => [replaced("f", "old\nend", "old\nnew\nend", cwd, A)], ".A."],
  ["a person's brace", "if (a) {\nb\n}\nif (c) {\n}\n", (cwd) => [created("f", "if (a) {\nb\n}\n", cwd, A)], "AAA.."],
  [
    "a short line in its place",
    "a\nb\nmine\nc\n}\nmore\n",
    (cwd) => [created("f", "a\nb\nx\nc\n}\n", cwd, A)],
    "AA.AA."
  ],
  ["a brace alone", "a\n}\n", (cwd) => [replaced("f", "x", "}", cwd, A)], ".."],
  ["text that is there twice", "go()\ngo()\n", (cwd) => [replaced("f", "x", "go()", cwd, A)], ".."],
  ["new indentation", "a\n    b\nc\n", (cwd) => [created("f", "a\n  b\nc\n", cwd, A)], "A.A"],
  [
    "tabs turned to spaces",
    "a\n  b\n",
    (cwd) => [replaced("f", "a", "a\n\tb", cwd, { ...A, lines: [" a", "+  b"] })],
    ".."
  ],
  [
    "a report without tabs",
    "a\n\tb\n",
    (cwd) => [replaced("f", "a", "a\n\tb", cwd, { ...A, lines: [" a", "+  b"] })],
    ".A"
  ],
  ["a redacted line", "a\nkey=hunter2\nb\n", (cwd) => [created("f", "a\nkey=[REDACTED]\nb\n", cwd, A)], "A.A"],
  ["a failed edit", "b\n", (cwd) => [replaced("f", "a", "b", cwd, { ...A, outcome: "failed" })], "."],
  [
    "an edit that the person amended",
    "b\n",
    (cwd) => [replaced("f", "a", "b", cwd, { ...A, lines: ["-a", "+b"], userModified: true })],
    "."
  ],
  [
    "an unconfirmed repeat",
    "b\nc\n",
    (cwd) => [
      replaced("f", "a", "b", cwd, A),
      ...["b", "c"].map((to) => replaced("f", "a", to, cwd, { ...B, outcome: "unknown" }))
    ],
    "AB"
  ],
  [
    "a write that kept old lines",
    "mine\nby a\nby b\n",
    (cwd) => [
      replaced("f", "x", "by a", cwd, A),
      edited("Write", { file_path: "f", content: "mine\nby a\nby b\n" }, cwd, {
        ...B,
        raw: { originalFile: "mine\nby a\n", content: "mine\nby a\nby b\n" }
      })
    ],
    ".AB"
  ],
  [
    "a write over what is not known",
    "mine\nby a\nby b\n",
    (cwd) => [
      replaced("f", "x", "by a", cwd, A),
      edited("Write", { file_path: "f", content: "mine\nby a\nby b\n" }, cwd, B)
    ],
    ".A."
  ],
  [
    "a file made again by hand",
    "one\n",
    (cwd) => [created("f", "one\n", cwd, A), patched("*** Delete File: f", cwd, B)],
    "."
  ],
  [
    "a copy that was taken back",
    `${copy.join("\n")}\ntop\nbottom\n`,
    (cwd) => [replaced("f", "top\nbottom", ["top", ...copy, "bottom"].join("\n"), cwd, A)],
    "...."
  ],
  [
    "a copy at the end that was taken back and made again",
    `${copy.join("\n")}\nend\nsecond\n${copy.join("\n")}\n`,
    (cwd) => [
      replaced("f", "end", ["end", "first", ...copy].join("\n"), cwd, A),
      replaced("f", "end", ["end", "second", ...copy].join("\n"), cwd, B)
    ],
    "...BBB"
  ],
  [
    "a rename",
    "one\n2\n",
    (cwd) => [
      created("old", "one\ntwo\n", cwd, A),
      patched("*** Update File: old\n*** Move to: f\n@@\n one\n-two\n+2", cwd, B)
    ],
    "AB"
  ],
  ["another file of that name", "one\n", (cwd) => [created("sub/f", "one\n", cwd, A)], "."],
  ["another machine's file", "one\n", (cwd) => [{ ...created("f", "one\n", cwd, A), origin: { machine: "ci" } }], "."]
])("is right about %s", async (_, text, eventsIn, expected) => {
  const { cwd, write, authors } = setUp()
  write("f", text)
  expect(await authors(eventsIn(cwd))).toBe(expected)
})

it("follows links to the file and to its folder", async () => {
  const { user, cwd, write, authors } = setUp()
  write("f", "one\ntwo\n")
  symlinkSync(cwd, join(user, "link"))
  symlinkSync("f", join(cwd, "alias"))
  const events = [created("f", "one\n", join(user, "link"), A), replaced("alias", "one", "one\ntwo", cwd, B)]
  expect([await authors(events), await authors([], "alias")]).toEqual(["AB", "AB"])
})

it("finds what was merged from a worktree, also from one that is gone, and takes no line that is the checkout's own", async () => {
  const { user, cwd, write, authors } = setUp()
  write(".git/config", "")
  write(".git/worktrees/tax/commondir", "../..")
  write("../tax/.git", `gitdir: ${cwd}/.git/worktrees/tax`)
  write("f", "one\ntwo\nthree\nfour\n")
  const origin = { checkout: cwd }
  const events = [
    created("f", "one\n", cwd, A),
    { ...created("f", "one\ntwo\n", join(user, "tax"), B), origin },
    { ...replaced("f", "x", "three", join(user, "gone"), { session: "C" }), origin },
    { ...replaced("f", "x", "four", join(cwd, "docs"), { session: "D" }), origin }
  ]
  expect(await authors(events)).toBe("ABC.")
})

it.each([
  ["missing", "There is no file"],
  [".", "is not a file"],
  ["binary", "is not text"]
])("refuses %s", async (name, cause) => {
  const { write, blame } = setUp()
  write("binary", "\u0089PNG\0\0\0")
  await expect(blame([], name)).rejects.toThrow(cause)
})

/** Agents and a person take turns at one file. Each line keeps its true author, which is a call or nobody. */
const simulate = (seed: number) => {
  const random = seeded(seed * 7919 + 1)
  const common = ["}", "", "\t}", "\treturn nil", "\tif err != nil {"]
  let count = 0
  const unique = () => `${"\t".repeat(random(3))}step${++count}(value)`
  const some = (most) => Array.from({ length: random(most + 1) }, () => (random(2) ? unique() : common[random(5)]))
  const textOf = (lines) => lines.map(({ text }) => `${text}\n`).join("")
  let file = [unique(), ...some(20), unique()].map((text) => ({ text, author: undefined }))
  const events = random(2) ? [created("f", textOf(file), "/shop")] : []
  file = file.map(({ text }) => ({ text, author: events[0]?.id }))
  for (let step = 0; step < 12; step++) {
    const [isPerson, at] = [random(3) === 0, random(file.length + 1)]
    const removed = file.slice(at, at + random(4))
    const added = random(6) ? [unique(), ...some(5), ...(isPerson ? [unique()] : [])] : []
    const [above, below] = [file.slice(Math.max(0, at - 3), at), file.slice(at + removed.length).slice(0, 3)]
    // Where equal lines meet, two histories give the same file, and neither is the truth.
    const isCommon = (line) => common.includes(line?.text)
    const slides = added.at(-1) === above.at(-1)?.text || removed.some(({ text }) => added.includes(text))
    if (slides || removed.length + added.length === 0 || isCommon(removed[0]) || isCommon(removed.at(-1))) continue
    const lines = added.map((text) => ({ text, author: undefined }))
    const next = [...file.slice(0, at), ...lines, ...file.slice(at + removed.length)]
    const hunk = [above, removed, lines, below].flatMap((part, nth) => part.map(({ text }) => [" -+ "[nth], text]))
    const [old, wanted] = [textOf([...above, ...removed, ...below]), textOf([...above, ...lines, ...below])]
    const forms = [
      () => replaced("f", old, wanted, "/shop"),
      () => replaced("f", old, wanted, "/shop", { lines: hunk.map(([sign, text]) => sign + withoutTabs(text)) }),
      () => patched(`*** Update File: f\n@@\n${hunk.map((line) => line.join("")).join("\n")}`, "/shop"),
      () =>
        edited("Write", { file_path: "f", content: textOf(next) }, "/shop", {
          raw: { originalFile: textOf(file), content: textOf(next) }
        }),
      () => edited("Write", { file_path: "f", content: textOf(next) }, "/shop")
    ]
    const event = isPerson ? undefined : forms[random(21) % 20 === 0 ? 4 : random(4)]()
    if (event && old !== "") events.push(event)
    for (const line of lines) line.author = old === "" ? undefined : event?.id
    file = next
  }
  return { file, events }
}

it("never names a wrong author in a simulated history, and finds most of the right ones", () => {
  const tally = { written: 0, found: 0 }
  for (let seed = 0; seed < 400; seed++) {
    const { file, events } = simulate(seed)
    const edits = entriesOf(deriveSession(events)).flatMap((entry) =>
      fileEditsOf(entry).map((edit) => ({ ...edit, id: entry.id }))
    )
    const named = attribute(
      file.map(({ text }) => text),
      edits
    )
    const wrong = file.flatMap(({ text, author }, at) =>
      named[at] && named[at].id !== author ? `${at + 1}: ${text}` : []
    )
    expect(wrong, `seed ${seed}`).toEqual([])
    tally.written += file.filter(({ author }) => author).length
    tally.found += named.filter(Boolean).length
  }
  expect(tally.found / tally.written).toBeGreaterThan(0.75)
})
