import assert from "node:assert/strict"
import { test } from "node:test"
import { askHook } from "@hookline/testkit"
import guard from "./guard.mjs"

/** @param {string} command */
const answerTo = async (command) => (await askHook(guard, { command })).action

test("denies the production database, also behind another program", async () => {
  assert.equal(await answerTo("sudo -u db psql -h prod-db.internal"), "deny")
  assert.equal(await answerTo("psql -h staging-db.internal"), "pass")
})

test("denies writing the lockfile, by a shell or by a file tool", async () => {
  assert.equal(await answerTo("echo {} > package-lock.json"), "deny")
  assert.equal((await askHook(guard, { kind: "edit", path: "package-lock.json" })).action, "deny")
  assert.equal(await answerTo("cat package-lock.json"), "pass")
})
