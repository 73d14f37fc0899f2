import { readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { makeSandbox } from "../../testkit/src/harness.ts"
import { findCorrections, findPaths, judgeFixes, proposeFixes, writeAdvice } from "../src/index.ts"
import { idOf } from "../src/paths/cause.ts"
import { failed, given, ok } from "./record.ts"

const adviceAfter = async (calls) => (await given(calls, proposeFixes())).map(({ advice }) => advice)
const twice = (...calls) => [...calls, ...calls]

const python = twice(failed("python a.py"), ok("python3 a.py"))
const pytest = twice(failed("pytest"), ok("uv run pytest"))
const cached = twice(failed("git status --cached", "error: unknown option `cached'"), ok("git status"))
const wrapped = twice(failed("brief npm test", "error: unrecognized subcommand 'npm'"), ok("npm test"))

it.each([
  [python, "`python` is not on the PATH here. Use `python3`."],
  [cached, "`git status --cached` is not supported here. Use `git status` without `--cached`."],
  [wrapped, "`brief npm` does not exist here. Use `npm` without `brief`."]
])("says what to do instead, but not after one failure: %#", async (calls, advice) => {
  expect(await adviceAfter(calls)).toEqual([advice])
  expect(await adviceAfter(calls.slice(2))).toEqual([])
})

it("gives an alias and no advice for one failure that the user has named", async () => {
  expect(await given(python.slice(2), proposeFixes({}, { evenOnce: true }))).toMatchObject([
    { alias: { to: "python3" }, advice: undefined }
  ])
})

it.each([
  [python, ok("cd a && python b.py", { session: "old", daysAgo: 30 })],
  [python, ok("python b.py", { session: "blog", cwd: "/work/blog" })],
  [python, failed("python b.py", "ModuleNotFoundError: No module named 'yaml'")],
  [pytest, failed("pytest", "FAILED test_a.py::test_sum - assert 1 == 2")],
  [python, ok("python b.py", { outcome: "unknown", output: "hello" })],
  [python, ok("which python", { output: "/usr/local/bin/python" })],
  [python, ok("brew install python@3.13")],
  [cached, ok("git status -s --cached")],
  [wrapped, ok("brief npm run lint")]
])("calls nothing missing that also worked: %#", async (calls, proof) => {
  expect(await adviceAfter([...calls, proof])).toEqual([])
})

it.each([
  [python, ok("python b.py | tail", { output: "bash: python: command not found" })],
  [python, ok("python b.py", { outcome: "unknown", output: "zsh:1: command not found: python" })],
  [python, ok("python b.py", { outcome: "unknown" })],
  [python, ok("brew install python", { daysAgo: 2 })],
  [python, ok("docker exec app python b.py")],
  [python, ok(".venv/bin/python b.py")],
  [python, ok("command -v python || echo python")],
  [pytest, ok("pytest", { session: "blog", cwd: "/work/blog" })],
  [cached, ok("git diff --cached")],
  [wrapped, ok("brief git add npm")]
])("keeps a lesson that another call does not contradict: %#", async (calls, other) => {
  expect(await adviceAfter([...calls, other])).toHaveLength(1)
})

const pnpm = twice(failed("pnpm test"), ok("npm test"))
const ended = (command, error, exitCode = 1) => failed(command, error, { exitCode })
const vitest = " FAIL a.test.ts\n Test Files  1 failed (1)"

it.each([
  [pnpm, ended("pnpm test", vitest)],
  [pnpm, ended("make && pnpm test", vitest)],
  [pnpm, ended("pnpm test", "sh: 1: vitest: not found", 127)],
  [python, ended("python -m pytest", "=== 1 failed, 2 passed in 0.1s ===")],
  [python, ended("cd a && python b.py", "b: 3 rows differ")],
  [python, ended("python b.py", "", 3)],
  [python, ended("python b.py && git push", "fatal: No configured push destination.", 128)],
  [wrapped, ended("brief npm test", vitest)]
])("calls nothing missing that ran and failed: %#", async (calls, proof) => {
  expect(await adviceAfter(calls)).toHaveLength(1)
  expect(await adviceAfter([...calls, proof])).toEqual([])
})

it.each([
  ended("cd gone && python b.py", "bash: cd: gone: No such file or directory"),
  ended("make && python b.py", "a.c:1:1: error: expected a name", 2),
  ended("python b.py 2>/dev/null", "", 127),
  ended("python b.py", "bash: -c: line 1: syntax error near unexpected token", 2),
  failed("python b.py", "The call was cancelled")
])("keeps a lesson where the program may not have started: $command", async (other) => {
  expect(await adviceAfter([...python, other])).toHaveLength(1)
})

it.each([
  "ssh prod 'X a.py'",
  "docker exec app X a.py",
  "kubectl exec pod -- X a.py",
  "sudo X a.py",
  "sudo bash -c 'cd a && X a.py'",
  "PATH=/opt/x X a.py",
  "export PATH=/opt/x; X a.py",
  "env -i X a.py"
])("learns nothing about this shell from %s", async (form) => {
  const missing = failed(form.replace("X", "python"), "bash: python: command not found")
  const found = ok(form.replace("X", "python3"))
  expect(await given(twice(missing, found, ok("python3 a.py")), proposeFixes(), ["python3"])).toEqual([])
  expect(await adviceAfter([missing, ...python.slice(2)])).toEqual([])
  expect(await adviceAfter(twice(failed("python a.py"), found))).toEqual([])
  expect(await adviceAfter([missing, ...python])).toHaveLength(1)
})

it("draws no lesson from a flag that either of two programs may have refused", async () => {
  const chain = (error) => twice(failed("ship list --all && tidy list --all", error), ok("ship list && tidy list"))
  expect(await adviceAfter(chain("error: unknown option '--all'"))).toEqual([])
  expect(await adviceAfter(chain("tidy: unknown option '--all'"))).toEqual([
    expect.stringMatching(/^`tidy list --all`/)
  ])
})

it("proposes one fix for a project and a worktree within it", async () => {
  const inWorktree = pytest.map((call) => ({ ...call, session: "other", cwd: "/work/shop/.worktrees/a" }))
  expect(await given([...pytest, ...inWorktree], proposeFixes())).toMatchObject([{ project: "/work/shop" }])
})

it("advises no program that was last seen missing", async () => {
  const calls = [...twice(failed("pnpm test"), ok("yarn test")), failed("yarn test")]
  expect(await adviceAfter(calls)).toEqual([])
  expect(await adviceAfter([...calls, ok("yarn build")])).toEqual(["`pnpm` is not on the PATH here. Use `yarn`."])
})

it("leaves out the lessons of a repository below the project", async () => {
  const at = (calls, cwd, checkout) => calls.map((call) => ({ ...call, session: cwd, cwd, origin: { checkout } }))
  const calls = [...at(python, "/work/shop/src", "/work/shop"), ...at(pnpm, "/work/shop/other", "/work/shop/other")]
  const programsIn = async (project) =>
    (await given(calls, proposeFixes({ project, withoutNested: true }, { project }))).map(({ cause }) => cause.program)
  expect(await programsIn("/work/shop")).toEqual(["python"])
  expect(await programsIn("/work/shop/other")).toEqual(["pnpm"])
  expect(await programsIn("/work")).toEqual([])
})

const block = (...lines) =>
  ["Mine", "<!-- hookline:start -->", "## What does not work here", "", ...lines, "<!-- hookline:end -->", ""].join(
    "\n"
  )

it("takes out the false lines of an earlier release, and leaves those of people", async () => {
  const { home, project } = makeSandbox()
  const file = join(project, "AGENTS.md")
  const own = {
    "`git --cached` is not supported here.": "it has also worked",
    "`hugo` is not on the PATH here.": "it does not say what to do instead",
    "`tsc` is not on the PATH here. Use `npx tsc`.": "it comes from another project",
    "`pip` is not on the PATH here. Use `pip3`.": "it rests on one failure"
  }
  const kept = [
    "- `python` is not on the PATH here. Use `python3`.",
    "- `git --cached` needs `diff`.",
    "- `fd` is not on the PATH here. Use `fdfind`."
  ]
  writeFileSync(file, block(...Object.keys(own).map((line) => `- ${line}`), ...kept))
  const written = [...Object.keys(own), kept[0].slice(2)].map((advice) => ({
    key: advice,
    file,
    advice,
    time: 1,
    by: "pave"
  }))
  writeFileSync(join(home, "fixes.json"), JSON.stringify(written))
  const here = [...python, ok("git diff --cached"), failed("pip list"), failed("fd x")].map((call) => ({
    ...call,
    cwd: project
  }))
  const elsewhere = [failed("hugo"), failed("tsc"), failed("tsc")].map((call) => ({ ...call, session: "blog" }))
  const correct = Effect.tap(findCorrections(home, file, project), (wrong) => writeAdvice(home, file, [], wrong))
  const wrong = await given([...here, ...elsewhere], correct)
  expect(Object.fromEntries(wrong.map(({ advice, reason }) => [advice, reason]))).toEqual(own)
  expect(readFileSync(file, "utf8")).toBe(block(...kept))
})

it("leaves no heading over an empty block, and brings it back with the next line", async () => {
  const { home, project, run } = makeSandbox()
  const file = join(project, "AGENTS.md")
  writeFileSync(file, block("- a"))
  await run(writeAdvice(home, file, [], [{ advice: "a" }]))
  expect(readFileSync(file, "utf8")).toBe("Mine\n<!-- hookline:start -->\n<!-- hookline:end -->\n")
  await run(writeAdvice(home, file, [{ id: "b", advice: "`b`" }]))
  expect(readFileSync(file, "utf8")).toBe(block("- `b`"))
})

it("still judges advice that the ledger has under a flag's id without its subcommand", async () => {
  const { home, project } = makeSandbox()
  const [file, advice] = [join(project, "AGENTS.md"), "`ship --from` is not supported here."]
  const key = idOf({ kind: "unknown-flag", program: "ship", name: "--from", error: "unknown flag --from" })
  writeFileSync(file, block(`- ${advice}`))
  writeFileSync(join(home, "fixes.json"), JSON.stringify([{ key, file, advice, time: 1 }]))
  const calls = [failed("ship start --from a", "unknown flag: --from", { cwd: dirname(file) })]
  expect(
    await given(
      calls,
      Effect.flatMap(findPaths(), (paths) => judgeFixes(home, paths))
    )
  ).toMatchObject([{ pattern: "ship start: unknown flag --from", fix: { status: "failing" } }])
})
