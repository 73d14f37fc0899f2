import { execFileSync } from "node:child_process"
import { cpSync, existsSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { repository } from "../support/machine.js"
import { expectMainJob, useNewUser } from "./user.ts"

/** A repository of the working tree as it is now, with nothing installed or built. */
const withCheckout = async () => {
  const user = useNewUser()
  const cwd = join(user.machine.root, "hookline")
  const listing = ["-c", "safe.directory=*", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
  for (const file of execFileSync("git", listing, { cwd: repository, encoding: "utf8" }).split("\0"))
    if (file && existsSync(join(repository, file))) cpSync(join(repository, file), join(cwd, file))
  const git = (...args) =>
    user.must("git", ["-c", "user.name=dev", "-c", "user.email=dev@example.com", ...args], { cwd })
  await git("init")
  await git("add", ".")
  await git("commit", "--message", "All")
  return { ...user, checkout: cwd }
}

it("installs the CLI from a git URL", async () => {
  const user = await withCheckout()
  user.machine.env.GIT_URL = `file://${user.checkout}`
  await user.followReadme("npm install --global --install-links", user.machine.project)
  user.machine.remove("hookline")
  await expectMainJob(user, user.globalBin("hookline"))
})

it("starts in a checkout, and installs the CLI from it", async () => {
  const user = await withCheckout()
  user.machine.pretendInstalled("claude")
  const output = await user.followReadme("npm start", user.checkout)
  expect(output).toMatch(/this is a demo.*What keeps failing.*Claude Code: installed hooks/s)
  await user.followReadme("npm install --global .", user.checkout)
  await expectMainJob(user, user.globalBin("hookline"))
})
