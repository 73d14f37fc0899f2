import { Effect } from "effect"
import { expect, it } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { finished, observed, shell } from "../../core/test/events.ts"
import { Store } from "../../store/src/index.ts"
import { pose, queries, withRecord } from "../src/index.ts"
import { created, edited, patched, replaced } from "./edits.ts"

const changesOf = (events, typed = {}) =>
  Effect.gen(function* () {
    yield* (yield* Store).append(events)
    const { filter, input } = yield* pose(queries.changes.input, { id: "s", ...typed })
    return yield* queries.changes.answer(filter, input)
  }).pipe(withRecord, scratchHome().run)

const cwd = "/shop"

it("merges the edits of a new file, with the tabs that a report has lost, and keeps those of an old one apart", async () => {
  const { files } = await changesOf([
    created("new.go", "func f() {\n\tone()\n}\n", cwd),
    replaced("old.txt", "a", "b", cwd),
    replaced("new.go", "\tone()", "\ttwo()", cwd, { lines: [" func f() {", "-  one()", "+  two()", " }"] }),
    replaced("old.txt", "c", "d", cwd)
  ])
  expect(files).toMatchObject([
    { path: "/shop/new.go", status: "created", added: 3, removed: 0, diff: "@@\n+func f() {\n+\ttwo()\n+}" },
    { path: "/shop/old.txt", status: "modified", diff: "@@ edit 1 of 2\n-a\n+b\n@@ edit 2 of 2\n-c\n+d" }
  ])
})

it("does not merge across a change that it has not seen", async () => {
  const { files } = await changesOf([created("f", "one\n", cwd), replaced("f", "ONE", "two", cwd)])
  expect(files[0].diff).toBe("@@ edit 1 of 2\n+one\n@@ edit 2 of 2\n-ONE\n+two")
})

it("follows a rename, and tells a deletion and a blind write from a creation", async () => {
  const events = [
    replaced("a", "1", "2", cwd),
    patched("*** Update File: a\n*** Move to: b\n@@\n-3\n+4\n*** Delete File: c\n*** Add File: d\n+new", cwd),
    edited("Write", { file_path: "e", content: "*** Delete File: quoted\n" }, cwd)
  ]
  const unknown = ["What was there before is not recorded."]
  expect((await changesOf(events)).files).toMatchObject([
    { path: "/shop/b", from: "/shop/a", status: "renamed", added: 2, removed: 2, notes: [] },
    { path: "/shop/c", status: "deleted", diff: "", notes: unknown },
    { path: "/shop/d", status: "created", diff: "@@\n+new" },
    { path: "/shop/e", status: "written", notes: unknown }
  ])
  expect((await changesOf(events, { path: "a" })).files).toMatchObject([{ path: "/shop/b" }])
})

it("knows a new file by what a hook says of it", async () => {
  const write = (path, rest) => edited("write", { path, content: "x\n" }, cwd, rest)
  const byHook = (exists) => ({ raw: { input: { args: { content: "x\n" } }, output: { metadata: { exists } } } })
  const { files } = await changesOf([
    write("a", { output: "Created file /shop/a with 2 characters" }),
    write("b", byHook(false)),
    write("c", byHook(true))
  ])
  expect(files.map(({ status, notes }) => [status, notes.length])).toEqual([
    ["created", 0],
    ["created", 0],
    ["written", 1]
  ])
})

it("counts what it leaves out, and marks what it is not sure of", async () => {
  const { files, leftOut, notes } = await changesOf([
    ...["failed", "denied", "cancelled"].map((outcome) => replaced("no", "a", "b", cwd, { outcome })),
    patched("*** Add File: no\n+x", cwd, { outcome: "unknown", output: "apply_patch verification failed: no" }),
    replaced("perhaps", "a", "b", cwd, { outcome: "unknown" }),
    edited("Paint", { file_path: "odd", strokes: 3 }, cwd),
    finished({ name: "Edit", kind: "edit" }, "ok"),
    finished(shell("sed -i s/a/b/ f"), "ok")
  ])
  expect([leftOut, notes.length]).toEqual([{ refused: 4, uncaptured: 1, commands: 1 }, 3])
  expect(files).toMatchObject([
    { path: "/shop/odd", edits: [{ unknown: "content" }] },
    { path: "/shop/perhaps", edits: [{ unconfirmed: true }] }
  ])
})

it("takes in subagents, also one with a session of its own", async () => {
  const task = { id: "task", name: "task", kind: "subagent" }
  const { files } = await changesOf([
    observed({ type: "tool.requested", tool: task }),
    created("inner", "x\n", cwd, { subagent: "helper" }),
    created("outer", "x\n", cwd, { session: "child", parentSession: "s" }),
    finished(task, "ok")
  ])
  expect(files).toMatchObject([{ edits: [{ subagent: "helper" }] }, { edits: [{ session: "child" }] }])
})
