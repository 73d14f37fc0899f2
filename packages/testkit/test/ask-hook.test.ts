import { defineHook, type Touches } from "@hookline/core"
import { loadPlugin } from "@hookline/core/adapter"
import { expect, it } from "vitest"
import { decide } from "../../../apps/cli/assets/new-plugin/decide.js"
import { askHook, makeSandbox } from "../src/index.ts"

const cwd = "/home/dev/shop"
const touchesOf = async (call): Promise<Touches> => {
  const telling = defineHook("tell", (_, { touches }) => ({ context: JSON.stringify(touches()) }))
  return JSON.parse((await askHook(telling, { cwd, ...call })).context)
}

it("tells a hook the commands and the paths of shell text", async () => {
  const { commands, paths, opaque } = await touchesOf({ command: "cd web && cat 'a b' > c; rm -rf ../old" })
  expect(commands.slice(1)).toEqual([
    { program: "cat", args: ["a b"], text: 'cat "a b"' },
    { program: "rm", args: ["-rf", "../old"], text: "rm -rf ../old" }
  ])
  expect(paths).toEqual(
    expect.arrayContaining([
      { kind: "read", path: `${cwd}/web/a b` },
      { kind: "edit", path: `${cwd}/web/c` },
      { kind: "delete", path: `${cwd}/old`, recursive: true }
    ])
  )
  expect(opaque).toBeUndefined()
})

it("tells the path of a file tool, and marks what is on another machine", async () => {
  expect(await touchesOf({ kind: "edit", path: "a" })).toEqual({
    commands: [],
    paths: [{ kind: "edit", path: `${cwd}/a` }]
  })
  expect((await touchesOf({ command: "ssh db rm /srv/a" })).paths).toContainEqual({
    ...{ kind: "delete", path: "/srv/a" },
    remote: true
  })
})

it.each(["$(".repeat(5000), "echo {} > $(cat name)", '"$(cat name)" now'])(
  "says that %# is opaque",
  async (command) => {
    expect((await touchesOf({ command })).opaque).toMatch(/\w+ \w+/)
  }
)

it.each([
  ["echo {} > package-lock.json", "deny"],
  ["cd web && bash -c 'sed -i s/a/b/ package-lock.json'", "deny"],
  ["echo {} | sudo tee ./package-lock.json", "deny"],
  ["mv package-lock.json old", "deny"],
  ["cat package-lock.json > copy", "pass"],
  ["echo package-lock.json", "pass"],
  ["npm install", "pass"]
])("lets the scaffold's guard answer `%s` with %s", async (command, action) => {
  expect(await askHook(defineHook("lockfile", decide), { command })).toMatchObject({ action })
})

it("fails a hook that asks where there is no analysis, rather than show it an empty call", async () => {
  const { run } = makeSandbox()
  const { guard } = await run(loadPlugin(defineHook("lockfile", decide)))
  await expect(run(guard.decide({ type: "tool.requested", tool: {} }, {}))).rejects.toThrow("touches() needs")
})
