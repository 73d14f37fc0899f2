// The installed extension, loaded into Node and given a shell command in place of hookline's.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { shellQuote } from "@hookline/core/install"
import { makeSandbox } from "@hookline/testkit"
import { expect, it } from "vitest"
import { installer } from "../src/index.ts"

const load = async (text: string) => {
  const { root, project, run } = makeSandbox()
  const [{ content }] = await run(installer.plan({ scope: "user", project, options: {}, command: () => ({ text }) }))
  writeFileSync(join(root, "extension.mjs"), content)
  const handlers = {}
  ;(await import(join(root, "extension.mjs"))).default({ on: (name, handler) => Reflect.set(handlers, name, handler) })
  return { handlers, context: { cwd: project, hasUI: true, sessionManager: { getSessionId: () => "s" } } }
}

const call = () => ({ type: "tool_call", toolCallId: "1", toolName: "bash", input: { command: "ls" } })

it.each([
  ["agrees", async () => true, undefined],
  ["declines", async () => false, { block: true, reason: expect.stringContaining("Sure?") }],
  ["cannot be asked", () => JSON.parse(""), { block: true, reason: expect.stringContaining("Sure?") }]
])("asks the user, who %s", async (_, confirm, result) => {
  const { handlers, context } = await load(`printf %s ${shellQuote('{"ask":"Sure?"}')}`)
  expect(await handlers.tool_call(call(), { ...context, ui: { confirm } })).toEqual(result)
})

it.each(["/no/such/hookline", "echo '{\"deny\":'", "echo null"])(
  "lets a call run when the command is %s",
  async (text) => {
    const { handlers, context } = await load(text)
    expect(await handlers.tool_call(call(), context)).toBeUndefined()
  }
)

it("never throws at arguments that it does not expect", async () => {
  const { handlers } = await load("echo {}")
  for (const junk of [undefined, null, 3, {}])
    for (const handler of Object.values(handlers)) await expect(handler(junk, junk)).resolves.toBeUndefined()
})
