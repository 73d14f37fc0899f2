import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { expect, it } from "vitest"
import { aliasOf, ruleOf } from "../src/fixes/alias.ts"
import { findPaths, findSimilar, inspectPath, proposeFixes } from "../src/index.ts"
import { failed, given, ok } from "./record.ts"

const inspectFirst = Effect.flatMap(findPaths(), ([path]) => inspectPath(path as never))

it.each([
  [[1, 2], "new"],
  [[1, 1, 2, 3, 4, 8], "rising"],
  [[1, 2, 8, 9, 10], "steady"],
  [[1, 8, 8, 9, 9, 10], "falling"],
  [[8, 20], "quiet"]
])("calls failures %j days ago %s", async (days, direction) => {
  const calls = days.map((daysAgo) => failed("python", undefined, { daysAgo }))
  const daysAgo = (days) => Date.now() - days * 86_400_000
  const filters = [{}, { since: daysAgo(days[0] + 0.5) }, { until: daysAgo(days.at(-1) - 0.5) }]
  const [[whole], ...cut] = await given(
    calls,
    Effect.forEach(filters, (filter) => findPaths(filter))
  )
  expect(whole.trend.direction).toBe(direction)
  for (const [{ count, trend, firstSeen }] of cut) {
    expect(count).toBeLessThan(whole.count)
    expect([trend, firstSeen]).toEqual([whole.trend, whole.firstSeen])
  }
})

const unknownFlag = (command, flag) => failed(command, `${command.split(" ")[0]}: unrecognized option '${flag}'`)
const unknownLetter = (command, letter) => failed(command, `${command.split(" ")[0]}: invalid option -- '${letter}'`)
const notGit = (word) => failed(`git ${word} x`, `git: '${word}' is not a git command.`)

it.each([
  [failed("python a.py"), "which -a python3 && python3 b.py", "python", "python3", undefined],
  [failed("pip install x"), "python3 -m pip install x", "pip", "python3 -m pip", undefined],
  [failed("docker-compose up"), "docker compose up -d", "docker-compose", "docker compose", undefined],
  [failed("gti status"), "git status", "gti", "git", undefined],
  [notGit("stauts"), "git status x", "git stauts", "git status", undefined],
  [failed("tsc -p ."), "cd app && npx tsc -p .", "tsc", "npx tsc", "/work/shop/app"],
  [failed("pytest"), "uv run pytest", "pytest", "uv run pytest", "/work/shop"],
  [failed("pytest"), "python3 -m pytest", "pytest", "python3 -m pytest", "/work/shop"],
  [
    unknownFlag("deploy --dry_run", "--dry_run"),
    "deploy --dry-run",
    "deploy --dry_run",
    "deploy --dry-run",
    "/work/shop"
  ]
])("learns an alias from %j and then %s", async (failure, next, from, to, project) => {
  const [proposal] = await given([failure, failure, ok("ls"), ok(next)], proposeFixes())
  expect(proposal.alias).toEqual({ from, to, project })
  expect(proposal.evidence.recovery).toMatchObject({ count: 2, worked: next })
})

it.each([
  [unknownLetter("cp -n a b", "n"), "cp -f a b"],
  [unknownLetter("rm -I a", "I"), "rm -f a"],
  [unknownLetter("tar -T a", "T"), "tar -x a"],
  [failed("git clean -N", "error: unknown switch `N'"), "git clean -f"],
  [failed("git push --force-if-includes", "error: unknown option `force-if-includes'"), "git push --force"],
  [failed("git push --froce", "error: unknown option `froce'"), "git push --force"],
  [unknownFlag("rsync --no-delete a b", "--no-delete"), "rsync --delete a b"],
  [unknownFlag("sync-db --del", "--del"), "sync-db --delete-all"],
  [notGit("rest"), "git reset x"],
  [notGit("stats"), "git status x"],
  [failed("python2 a.py"), "python3 a.py"],
  [failed("python3.11 a.py"), "python3.12 a.py"],
  [failed("sha1 a"), "sha256 a"],
  [failed("pkill 12"), "kill 12"],
  [failed("rm-old logs"), "rm old logs"]
])("neither rewrites %j to %s nor advises it", async (failure, next) => {
  const [{ recoveries }, proposals] = await given(
    [failure, failure, ok(next)],
    Effect.all([inspectFirst, proposeFixes()])
  )
  expect(recoveries).toMatchObject([{ worked: next }])
  expect(proposals).toEqual([])
})

it.each([
  [unknownLetter("grep -P x", "P"), "grep -E x", "grep -E", undefined],
  [failed("python a.py"), "python3.12 a.py", "python3.12", undefined],
  [failed("rg total src"), "grep -rn total src", "grep", undefined],
  [unknownFlag("site build --out a", "--out"), "site build --output a", "site build --output", "/work/shop"],
  [failed("npm test"), "pnpm test", "pnpm", "/work/shop"],
  [failed("gradle build"), "./gradlew build", "./gradlew", "/work/shop"],
  [failed("publish"), "yarn publish", "yarn publish", "/work/shop"],
  [failed("gzip a"), "python3 -m gzip a", "python3 -m gzip", "/work/shop"]
])("only advises the stand-in for %j", async (failure, next, to, project) => {
  expect(await given([failure, failure, ok(next)], proposeFixes())).toMatchObject([
    { alias: undefined, project, advice: expect.stringContaining(`Use \`${to}\`.`) }
  ])
})

it("keeps each project's runner to that project, in aliases and in advice", async () => {
  const calls = [
    ["/work/a", "uv run pytest"],
    ["/work/b", "poetry run pytest"],
    ["/", "pdm run pytest"]
  ].flatMap(([cwd, next]) => [failed("pytest", undefined, { cwd }), ok(next, { cwd })])
  expect((await given(calls, proposeFixes())).map(({ alias }) => alias)).toEqual([
    { from: "pytest", to: "poetry run pytest", project: "/work/b" },
    { from: "pytest", to: "uv run pytest", project: "/work/a" }
  ])
  const adviceIn = async (project) => (await given(calls, proposeFixes({}, { project }))).map(({ advice }) => advice)
  expect(await adviceIn("/work/a")).toEqual(["`pytest` is not on the PATH here. Use `uv run pytest`."])
  expect(await adviceIn("/work/ab")).toEqual([])
})

it.each([
  ["looks at the file", failed("python a.py"), [ok("cat a.py")]],
  ["looks for the program", failed("python"), [ok("which python")]],
  ["installs it", failed("pytest"), [ok("pip install pytest")]],
  ["searches for something else", failed("rg x"), [ok("grep y")]],
  ["runs a program with a like name", failed("nvm install"), [ok("npm install")]],
  ["uses one project's copy", failed("python a.py"), [ok(".venv/bin/python3 a.py")]],
  ["fails again", failed("python a.py"), [failed("python3 a.py", "boom")]],
  ["is another subagent", failed("python a.py"), [ok("python3 a.py", { subagent: "side" })]],
  ["comes back much later", failed("python a.py"), [..."abcde"].map((name) => ok(name)).concat(ok("python3 a.py"))],
  ["drops a flag", failed("deploy --dry-run", "deploy: unrecognized option '--dry-run'"), [ok("deploy")]],
  [
    "swaps a flag for an unlike one",
    failed("deploy --dry-run", "deploy: unknown flag: --dry-run"),
    [ok("deploy --yes")]
  ],
  ["gives up on a subcommand", failed("git sync", "git: 'sync' is not a git command."), [ok("git status")]]
])("proposes nothing where the agent %s", async (_, failure, next) => {
  expect(await given([failure, failure, ...next], proposeFixes())).toEqual([])
})

it("proposes the same program from PATH, and nothing once the missing one is installed", async () => {
  expect(
    await given([failed("python"), failed("python")], proposeFixes(), ["python3.12", "python3", "cython"])
  ).toMatchObject([{ alias: { to: "python3" }, evidence: { installed: expect.stringMatching(/python3$/) } }])
  expect(await given([failed("python"), failed("python")], proposeFixes(), ["python3", "python"])).toEqual([])
  expect(await given([failed("python2"), failed("python2")], proposeFixes(), ["python3"])).toEqual([])
})

it("advises the tool that worked in place of an unknown one", async () => {
  const unknown = { name: "read_file", kind: "other", outcome: "failed", error: "No such tool available: read_file" }
  const calls = [unknown, unknown, { name: "Read", kind: "read", outcome: "ok" }]
  expect(await given(calls, proposeFixes())).toMatchObject([
    { alias: undefined, advice: "`read_file` is not one of your tools. Use `Read`." }
  ])
  expect(await given(calls, findSimilar("read_file"), ["ls"])).toMatchObject([{ name: "Read", type: "tool" }])
})

it("shows the second attempt at any failure, and not what came between", async () => {
  const push = failed("git push", "fatal: The current branch a has no upstream branch.")
  expect(await given([push, ok("git status"), ok("git push -u origin a")], inspectFirst)).toMatchObject({
    recoveries: [{ failed: "git push", worked: "git push -u origin a", count: 1 }]
  })
  const read = (path, outcome) => ({ name: "Read", kind: "read", paths: [path], outcome, error: "File not found" })
  const reads = [read("/a/x.ts", "failed"), read("/a/y.ts", "ok"), read("/a/src/x.ts", "ok")]
  expect(await given(reads, inspectFirst)).toMatchObject({ recoveries: [{ worked: "/a/src/x.ts" }] })
})

const boom = (command) => failed(command, "Error: boom", { exitCode: 1 })
const failing = (command) => failed(command, "Tests: 1 failed, 2 total", { exitCode: 1 })
const click = (target, outcome) => ({ name: "click", kind: "mcp", input: { target }, outcome, error: "No such thing" })

it.each([
  [boom("npm test"), ok("pnpm run test")],
  [boom("pytest tests/test_cart.py"), ok("python3 -m pytest tests/test_cart.py")],
  [boom("sed -n 1,9p lib/cart.ts"), ok("cat src/cart.ts")],
  [boom("rg total gone"), ok("rg total src")],
  [boom("cd a && go build ./..."), ok("go build ./...")],
  [boom("cat lib/cart/index.ts"), ok("cat src/cart/index.js")],
  [boom("curl localhost:3000/users"), ok("curl http://127.0.0.1:3001/users")],
  [boom("git push origin main"), ok("git push fork HEAD:main")],
  [boom("cargo build"), ok("cd /work/shop && cargo build")],
  [failed("cargo build", "error: could not find `Cargo.toml` in `/work/shop`"), ok("cd api && cargo build")],
  [failing("npm test"), ok("npm test | grep Tests", { output: "Tests: 2 passed" })],
  [failing("npm test"), ok("npm test >log 2>&1; echo $?", { output: "0" })],
  [failed("go build", "# shop\n./a.go:1:1: undefined: x"), ok("go build 2>&1 | head -20")],
  [boom("curl -X POST localhost:3000/orders"), ok("curl -d a localhost:3000/orders")],
  [click("pay", "failed"), click("pay", "ok")]
])("takes it for another attempt at %j when %j works", async (failure, next) => {
  expect((await given([failure, next], inspectFirst)).recoveries).toHaveLength(1)
})

it.each([
  [boom("python3 a.py"), ok("cat a.py")],
  [boom("python3 a.py"), ok("python3 b.py")],
  [boom("python3 -c 'import yaml'"), ok("python3 -c 'print(1 + 1)'")],
  [boom("sed -n 1,9p a.ts"), ok("sed -n 1,9p b.ts")],
  [boom("rg total src"), ok("rg basket src")],
  [boom("git checkout one"), ok("git checkout other")],
  [boom("gh pr view 12"), ok("gh pr view 34")],
  [boom("npm install left"), ok("npm install right")],
  [boom("npm test"), ok("npm run lint")],
  [boom("npm test"), ok("npm test -- one.test.ts")],
  [boom("npm test"), ok("npm test | tail -1", { output: "npm error code 1" })],
  [failed("npm run check && npm test", "> shop@1.0.0 check\nError: boom"), ok("npm test")],
  [boom("ship start a"), ok("ship start --help")],
  [boom("ship start a"), ok("ship list")],
  [boom("go test ./..."), ok("go test ./... | tail", { output: "--- FAIL: TestSum (0.00s)" })],
  [boom("pytest"), ok("pytest --collect-only")],
  [boom("pytest"), ok("pytest -k cart")],
  [boom("npm test"), ok("npm test -- --passWithNoTests -t nothing")],
  [boom("make all"), ok("make -n all")],
  [boom("git commit -m a"), ok("git commit --dry-run")],
  [boom("git push origin main"), ok("git push --dry-run origin main")],
  [boom("git push origin main"), ok("git push origin other")],
  [boom("cat src/cart/index.ts"), ok("cat src/login/index.ts")],
  [
    failed("cd api && cargo build", "error[E0425]: cannot find value `x` in this scope"),
    ok("cd ../other && cargo build")
  ],
  [boom("cargo build"), ok("cargo build", { cwd: "/work/other" })],
  [boom("curl -f http://localhost:3000/api/users"), ok("curl -f https://example.com/users")],
  [boom("git rebase origin/main"), ok("git rebase --abort")],
  [failing("npm test"), ok("npm test 2>&1 | grep -A 5 cart")],
  [failing("npm test"), ok("npm test 2>&1 | head -3", { output: "> shop@1 test\n> jest" })],
  [failing("npm test"), ok("npm test >log 2>&1; echo $?", { output: "1" })],
  [boom("cargo build"), ok("cargo build >/dev/null 2>&1 || true")],
  [boom("curl -f -X POST localhost:3000/orders -d a"), ok("curl localhost:3000/orders")],
  [click("pay", "failed"), click("back", "ok")]
])("knows of nothing that worked after %j when %j does", async (failure, next) => {
  expect((await given([failure, next], inspectFirst)).recoveries).toEqual([])
})

it.each([
  { from: "python", to: "uv run python" },
  { from: "pytest", to: "uv run pytest", project: "/work/my shop" },
  { from: "ls --color", to: "ls" },
  { from: "npm install", to: "pnpm add", agents: ["one"] },
  { from: "git log --one", to: "git log --oneline -5" },
  { from: "WebFetch", to: "mcp__a__b", tool: true }
])("reads %j back from its rule", (alias) => {
  expect(aliasOf(Either.getOrThrow(ruleOf(alias)))).toEqual(alias)
})

it.each([
  [{ from: "a", to: "a" }, /itself/],
  [{ from: "a", to: "b $(c)" }, /not a name/],
  [{ from: "*", to: "b" }, /not a name/],
  [{ from: "a", to: " " }, /not a name/],
  [{ from: "grep -P", to: "grep -P -i" }, /without end/],
  [{ from: "git a b", to: "git c d" }, /last word/],
  [{ from: "read", to: "Read", tool: true }, /letter case/]
])("refuses the alias %j", (alias, message) => {
  expect(Either.getOrThrow(Either.flip(ruleOf(alias))).message).toMatch(message)
})
