import { makeSandbox, planOn } from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer, translator } from "../src/index.ts"

const plan = async (facts, request = {}) => {
  const [{ file, content }] = await planOn({ installer, translator }, facts, request)
  const { commands } = JSON.parse(/^const settings = (.*?^\})/ms.exec(content)[1])
  return { path: file.path, command: commands["chat.message"] }
}

it("plans for macOS, where the folder is under .config too", async () => {
  const { path, command } = await plan(
    { platform: "darwin", home: "/Users/dev" },
    { command: (event) => ({ text: `/Users/$&/hook ${event}`, argv: [] }) }
  )
  expect(path).toBe("/Users/dev/.config/opencode/plugins/hookline.js")
  expect(command).toEqual({ text: "/Users/$&/hook chat.message" })
})

it("plans a command without a shell for Windows, under XDG_CONFIG_HOME", async () => {
  const facts = { platform: "win32", home: "C:\\Users\\dev", env: { XDG_CONFIG_HOME: "D:\\config" } }
  const { path, command } = await plan(facts)
  expect(path).toBe("D:\\config\\opencode\\plugins\\hookline.js")
  expect(command.argv.join("|")).toBe(
    "C:\\node.exe|C:\\hookline.cjs|hook|opencode|--event|chat.message|--managed-by=hookline"
  )
})

it.each([
  [{}, []],
  [{ KILO_PURE: "1" }, []],
  [{ OPENCODE_PURE: "1" }, [{ level: "problem", message: expect.stringContaining("OPENCODE_PURE") }]]
])("checks the variables %j", async (env, findings) => {
  const { run, project } = makeSandbox({ env })
  expect(await run(installer.check({ scope: "user", project }))).toMatchObject(findings)
})
