import { readFileSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, it } from "vitest"
import { published, tarballOf } from "../../scripts/workspace.js"
import { repository } from "../support/machine.js"
import { createToken, startRelay } from "../support/relay.js"
import { expectDashboard, expectMainJob, useNewUser } from "./user.ts"

const withTarballs = async (...names) => {
  const user = useNewUser()
  await user.must("npm", ["install", "--ignore-scripts", ...names.map((name) => tarballOf(name))])
  return user
}

const installedIn = (machine, folder) =>
  Object.keys(JSON.parse(machine.read(`${folder}/package-lock.json`)).packages)
    .filter(Boolean)
    .map((path) => path.replace(/^.*node_modules\//, ""))

it("installs every package together: each imports, and both programs work", async () => {
  const user = await withTarballs(...published.map(({ manifest }) => manifest.name))
  const { machine, must, localBin } = user
  const modules = published.flatMap(({ manifest: { name, exports = {} } }) =>
    Object.keys(exports).flatMap((path) => (path.endsWith(".json") ? [] : name + path.slice(1)))
  )
  // In vitest, since the testkit loads nowhere else. Node itself loads what is in node_modules.
  machine.write(
    "project/imports.test.js",
    `import { expect, it } from "vitest"
    it.each(${JSON.stringify(modules)})("%s", async (name) => expect(Object.keys(await import(name))).not.toEqual([]))`
  )
  const report = JSON.parse(await must(localBin("vitest"), ["run", "--reporter=json", "--testTimeout=60000"]))
  expect(report.numPassedTests).toBe(modules.length)

  await expectMainJob(user, localBin("hookline"))
  const token = await createToken(machine, "me", "read")
  const relay = await startRelay(machine, { command: [localBin("hookline-relay")] })
  try {
    await expectDashboard(relay, token, 2)
  } finally {
    await relay.stop()
  }
})

it("installs the CLI alone, with no dependency", async () => {
  const user = await withTarballs("@hookline/cli")
  expect(installedIn(user.machine, "project")).toEqual(["@hookline/cli"])
  await expectMainJob(user, user.localBin("hookline"))
})

it("installs one source with its peers, and no database, server or CLI", async () => {
  const { machine, must, followReadme } = useNewUser()
  machine.env.npm_config_ignore_scripts = "true"
  machine.write("my-app/package.json", '{ "private": true, "type": "module" }\n')
  symlinkSync(dirname(tarballOf("@hookline/core")), join(machine.project, "tarballs"))
  await followReadme("npm install --prefix ../my-app", machine.project)
  const installed = installedIn(machine, "my-app")
  expect(installed.filter((name) => /^@(hookline|effect)\//.test(name)).sort()).toEqual([
    "@effect/platform",
    "@hookline/core",
    "@hookline/source-claude"
  ])
  expect(installed.filter((name) => /sql|^pg|^ws$|undici/.test(name))).toEqual([])

  machine.write(
    "my-app/read.js",
    `import { source } from "@hookline/source-claude"
    for await (const { type, text } of source.readEvents(process.stdin)) console.log(type, text)`
  )
  const input = { hook_event_name: "UserPromptSubmit", session_id: "c", prompt: "Hello." }
  expect(await must(process.execPath, ["../my-app/read.js"], { input })).toBe("prompt.submitted Hello.\n")

  machine.write("my-app/types.ts", readFileSync(join(repository, "packages/core/test/events.types.ts")))
  const compiler = [join(repository, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit", "--target", "es2022"]
  const node = ["--typeRoots", join(repository, "node_modules/@types"), "--types", "node"]
  for (const [module, resolution] of [
    ["node16", "node16"],
    ["esnext", "bundler"]
  ])
    await must(process.execPath, [
      ...compiler,
      ...node,
      "--module",
      module,
      "--moduleResolution",
      resolution,
      "../my-app/types.ts"
    ])
})
