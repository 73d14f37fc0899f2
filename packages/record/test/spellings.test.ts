// What Windows machines sent, read on any system. The events are stored as they came, as every release has done.
import { Chunk, Effect, Stream } from "effect"
import { expect, it } from "vitest"
import { scratchHome } from "../../../test/support/in-process.ts"
import { finished, observed } from "../../core/test/events.ts"
import { Store } from "../../store/src/index.ts"
import { pose, queries, withRecord } from "../src/index.ts"
import { replaced } from "./edits.ts"

const r = String.raw
const projects = {
  "C:\\Work\\Café": [r`C:\Work\Café`, "c:/work/CAFÉ/", r`\\?\C:\Work\Café`, r`\\wsl$\Ubuntu\mnt\c\Work\Café`],
  "\\\\server\\share\\app": [r`\\server\share\app`, r`\\?\UNC\server\share\app`, r`\\SERVER\share\App.`],
  "\\\\wsl.localhost\\ubuntu\\home\\app": [r`\\wsl$\Ubuntu\home\app`, r`\\wsl.localhost\Ubuntu\home\app`],
  "\\\\wsl.localhost\\ubuntu\\home\\App": [r`\\wsl$\Ubuntu\home\App`],
  "C:\\Work\\Café2": [r`C:\Work\Café2`],
  "/mnt/c/Work/Café": ["/mnt/c/Work/Café"],
  "/srv/a": ["/srv/a"],
  "/srv/a\\b": [r`/srv/a\b`]
}

const sessionIn = (cwd: string) =>
  [
    finished({ id: "1", name: "Edit", kind: "edit", paths: [`${cwd}/src/a.ts`] }, "ok", "hook", { session: cwd, cwd }),
    observed({ type: "usage.reported", session: cwd, cwd, usage: { scope: "response", key: "1", input: 1 } })
  ].map((event) => ({ ...event, origin: { machine: "laptop" } }))

const all = (stream) => Effect.map(Stream.runCollect(stream), Chunk.toArray)

it("has one project for each folder, and finds it under every spelling", () =>
  Effect.gen(function* () {
    const store = yield* Store
    yield* store.append(Object.values(projects).flat().flatMap(sessionIn))
    for (const [project, spellings] of Object.entries(projects))
      for (const spelling of spellings)
        for (const typed of [{ project: spelling }, { path: `${spelling}/src/*.ts` }]) {
          const { filter } = yield* pose({}, typed)
          const found = (yield* store.sessions(filter)).map(({ session, project }) => [session, project])
          expect(found.sort(), JSON.stringify(typed)).toEqual(spellings.map((one) => [one, project]).sort())
          expect(yield* store.stats(filter)).toMatchObject({ calls: spellings.length })
          expect(yield* all(store.events(filter))).toHaveLength(spellings.length * (typed.project ? 2 : 1))
        }
    const { filter } = yield* pose({}, { project: "file:///c%3A/work" })
    expect(yield* store.prune(filter)).toMatchObject({ sessions: 5 })
  }).pipe(withRecord, scratchHome().run))

it("gathers the changes of one file under its spellings", () =>
  Effect.gen(function* () {
    const edits = [replaced("a.txt", "1", "2", r`C:\Shop`), replaced(r`\\?\c:\shop\A.txt`, "3", "4", r`c:\shop`)]
    yield* (yield* Store).append(edits)
    const { filter, input } = yield* pose(queries.changes.input, { id: "s", project: "c:/SHOP" })
    const { files } = yield* queries.changes.answer(filter, input)
    expect(files).toMatchObject([{ path: r`C:\Shop\a.txt`, added: 2, removed: 2 }])
  }).pipe(withRecord, scratchHome().run))
