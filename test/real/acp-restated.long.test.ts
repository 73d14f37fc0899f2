import { join } from "node:path"
import { expect, it } from "vitest"
import { openEditor } from "../support/editor.ts"
import { useMachine } from "../support/use-machine.ts"
import { environment, opencode } from "./agents/opencode.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"

it("denies a command that the real OpenCode asks about only as access to an outside folder", async () => {
  const machine = useMachine()
  machine.write("home/.hookline/policy.yaml", "rules: [{ id: r, match: { command: mkdir }, action: deny }]")
  machine.write("outside/.keep", "")
  const calls = ["touch", "mkdir"].map((program) =>
    opencode.shell(`${program} ${join(machine.root, "outside", program)}`)
  )
  const model = await serveModel(opencode.api, { main: calls.map((call) => ({ calls: [call] })) })
  const env = environment(model.url)
  const permission = { bash: "allow", external_directory: "ask" }
  env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ ...JSON.parse(env.OPENCODE_CONFIG_CONTENT), permission })
  const editor = await openEditor(machine, ["proxy", "--", programPath("opencode"), "acp"], { env, validate: false })
  await editor.prompt(await editor.newSession(), "[[script:main]]")
  await editor.close()

  expect(editor.permissions.map(({ toolCall }) => toolCall.kind)).toEqual(["other"])
  expect([machine.has("outside/touch"), machine.has("outside/mkdir")]).toEqual([true, false])
})
