import assert from "node:assert/strict"
import { test } from "node:test"
import { decide } from "./decide.js"

const ask = (kind, path) =>
  decide({ type: "tool.requested" }, { touches: () => ({ commands: [], paths: [{ kind, path }] }) })

test("denies an edit of the lockfile", async () => {
  assert.equal((await ask("edit", "/home/dev/shop/package-lock.json")).action, "deny")
})

test("has no opinion about other calls", async () => {
  assert.equal(await ask("read", "/home/dev/shop/package-lock.json"), undefined)
  assert.equal(await ask("edit", "/home/dev/shop/package.json"), undefined)
})
