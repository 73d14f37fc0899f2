import { describe, expect, it } from "vitest"
import type { Example } from "../src/index.ts"
import { shellLimits } from "../src/shell/analyse.ts"
import { under } from "./support.ts"

const denies = async (match: string, example: Example, more = "") =>
  (await (await under(`rules: [{ id: r, action: deny, match: ${match}, ${more} }]`))(example)).action === "deny"

describe("command", () => {
  it.each([
    ["npm publish *", "npm publish", true],
    ["git push --force", "git push -uf", true],
    ["git push main", "git push origin main", true],
    ["git commit --no-verify", "git commit -nm fix", true],
    ["git commit --no-verify", "git commit -mnote", false],
    ["rm -rf", "rm --force -R x", true],
    ["rm -rf", "rm -r x", false],
    ["rm notes", "rm a notes", true],
    ["sudo", "ls && sudo -n true", true],
    ["kubectl delete -n prod", "kubectl --namespace=prod delete pod a", true],
    ["kubectl delete -n prod", "kubectl -n dev delete pod prod", false],
    ["terraform apply -auto-approve", "terraform -chdir=x apply -auto-approve", true],
    ["deploy --env prod", "deploy --env=prod", true],
    ["tool destroy", "tool --unknown value destroy", true],
    ["tool destroy", "tool show destroy", false],
    ["curl *.internal*", "curl -s https://db.internal/x", true],
    ["curl | sh", "curl -s x | tee log | sudo sh", true],
    ["curl | sh", "curl -s x; sh build.sh", false]
  ])("%s on %s: %s", async (pattern, text, expected) => {
    expect(await denies(`{ command: "${pattern}" }`, text)).toBe(expected)
  })

  it("excepts each command on its own", async () => {
    const except = "except: { command: npm publish --dry-run }"
    expect(await denies("{ command: npm publish }", "npm publish --dry-run", except)).toBe(false)
    expect(await denies("{ command: npm publish }", "npm publish --dry-run; npm publish", except)).toBe(true)
  })
})

describe("path", () => {
  it.each([
    ["*.sql", "/srv/a/b.sql", true],
    ["db/*.sql", "db/a.sql", true],
    ["db/*.sql", "other/db/a.sql", false],
    ["**/db/*.sql", "other/db/a.sql", true],
    ["db/migrations", "db/migrations/a.sql", true],
    ["db/migrations", "db/migrations-old/a.sql", false],
    ["secrets/", "secrets/.hidden/a", true],
    ["app/(admin)/[id]/*.ts", "app/(admin)/[id]/page.ts", true],
    ["*/(admin)/*.ts", "app/admin/page.ts", false],
    ["~/notes/**", "../notes/a", true],
    ["C:/Secrets/**", "c:\\Secrets\\a.txt", true]
  ])("%s on %s: %s", async (pattern, path, expected) => {
    expect(await denies(`{ path: "${pattern}" }`, { path })).toBe(expected)
  })

  it("covers every file of a patch", async () => {
    const patch = "*** Begin Patch\n*** Update File: a.ts\n*** Delete File: db/b.sql\n*** End Patch"
    expect(await denies('{ path: "db/**" }', { kind: "edit", input: { patch } })).toBe(true)
    expect(await denies('{ path: "db/**" }', `apply_patch <<'END'\n${patch}\nEND`)).toBe(true)
  })

  it("excepts a command only if all its paths are excepted", async () => {
    const except = 'except: { path: "dist/**" }'
    expect(await denies("{ command: rm }", "rm dist/a dist/b", except)).toBe(false)
    expect(await denies("{ command: rm }", "rm dist/a src/b", except)).toBe(true)
  })
})

describe("the other keys", () => {
  it.each<[string, Example, boolean]>([
    ["{ agent: one, kind: shell }", { agent: "one", command: "ls" }, true],
    ["{ agent: one, kind: shell }", { agent: "two", command: "ls" }, false],
    ['{ server: github, tool: "*delete*" }', { server: "github", tool: "mcp__github__Delete_repo" }, true],
    ["{ server: github }", { tool: "Read" }, false],
    ["[{ tool: a }, { tool: b }]", { tool: "b" }, true],
    ["{ tool: a }", { tool: "a", type: "permission.requested" }, true],
    ["{ tool: a }", { tool: "a", type: "other" }, true],
    ["{ tool: a }", { tool: "a", type: "tool.finished" }, false],
    ["{ type: prompt.submitted }", { type: "prompt.submitted", text: "hi" }, true],
    ["{ when: event.tool.input.rows > 10 }", { tool: "a", input: { rows: 11 } }, true],
    ["{ when: event.tool.input.rows > 10 }", { tool: "a" }, false],
    [`{ when: 'event.tool.command.matches("(?i)drop\\\\s+table")' }`, "psql -c 'DROP  TABLE a'", true],
    [`{ when: 'event.tool.command.matches("^(a+)+$")' }`, `${"a".repeat(200)}!`, false]
  ])("%s on %j: %s", async (match, example, expected) => {
    expect(await denies(match, example)).toBe(expected)
  })

  it("stops a condition that would run for ever", async () => {
    const when = `${"[1,2,3,4,5,6,7,8,9].all(n, ".repeat(12)}true${")".repeat(12)}`
    const decide = await under(`rules:
      - { id: slow, action: ask, match: { when: "${when}" } }
      - { id: r, action: deny, match: { command: ls } }`)
    expect(await decide("ls")).toMatchObject({ action: "deny", rule: "r" })
  })

  it("treats a condition that fails as on_error says", async () => {
    const rules = "rules: [{ id: r, action: ask, match: { when: event.tool.command > 1 } }]"
    expect(await (await under(rules))("ls")).toMatchObject({ action: "pass" })
    expect(await (await under(`on_error: deny\n${rules}`))("ls")).toMatchObject({ action: "deny", rule: "on_error" })
  })
})

describe("effects", () => {
  it("takes the strongest action whatever the order, names its rule, and keeps all context", async () => {
    const decide = await under(`rules:
      - { id: a, match: { command: make }, action: allow, context: One. }
      - { id: b, match: { command: make }, action: deny, reason: Use just. }
      - { id: c, match: { command: make }, action: ask, context: Two. }`)
    expect(await decide("make")).toEqual({
      action: "deny",
      rule: "b",
      reason: "Use just. (hookline rule: b)",
      context: expect.stringMatching(/^(One\.\n\nTwo\.|Two\.\n\nOne\.)$/),
      policyHash: expect.stringMatching(/^\w{24}$/)
    })
  })

  it("asks to keep working at the end of a turn, once", async () => {
    const decide = await under("rules: [{ id: tests, keep_working: Run the tests. }]")
    expect(await decide({ type: "turn.ended" })).toMatchObject({ action: "pass", keepWorking: "Run the tests." })
    expect((await decide({ type: "turn.ended" }, { continued: true })).keepWorking).toBeUndefined()
    expect((await decide("ls")).keepWorking).toBeUndefined()
  })

  it.each(["mode: audit\nrules: [{ ", "rules: [{ mode: audit, "])("only records under %j", async (start) => {
    const decision = await (await under(`${start} id: r, match: { command: ls }, action: deny, context: Hi }]`))("ls")
    expect(decision).toMatchObject({ action: "pass", audit: { action: "deny", rule: "r" } })
    expect(decision.context).toBeUndefined()
  })
})

describe("on_opaque", async () => {
  const decide = await under("use: destructive-commands")

  it.each(["ask", "deny", "pass"])("%s is followed, and marked", async (action) => {
    const decision = await (await under(`use: destructive-commands\non_opaque: ${action}`))("$RUN")
    expect(decision).toMatchObject({ action, opaque: true })
  })

  it("does not weaken what can be judged", async () => {
    expect(await decide("$RUN; git reset --hard")).toMatchObject({ action: "deny", rule: "git-reset-hard" })
  })

  it("has no say where no rule could have applied", async () => {
    const decision = await (await under("rules: [{ id: r, match: { server: db }, action: deny }]"))("$RUN")
    expect([decision.action, decision.opaque]).toEqual(["pass", undefined])
  })

  it.each([
    ["nested", `${"$(".repeat(5000)}ls${")".repeat(5000)}`],
    ["nested", '"$('.repeat(3000)],
    ["nested", `${"sudo ".repeat(100)}ls`],
    ["longer", "a".repeat(shellLimits.characters + 1)],
    ["commands", "a;".repeat(3000)],
    ["words", `a=xxxxxxxx; ${"a=$a$a; ".repeat(60)}`],
    ["words|commands", `${"for a in 1 2 3 4 5 6 7 8; do ".repeat(12)}ls${"; done".repeat(12)}`]
  ])("covers text past a limit: %s", async (why, text) => {
    expect(await decide(text)).toMatchObject({ action: "ask", opaque: true, reason: expect.stringMatching(why) })
  })

  it("judges a large here-document, whatever it holds", async () => {
    const body = `${"echo $(unclosed ${also\n".repeat(4000)}`
    expect(await decide(`cat > notes <<'END'\n${body}END`)).toMatchObject({ action: "pass" })
  })
})
