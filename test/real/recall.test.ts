import { join } from "node:path"
import { expect, it } from "vitest"
import { useMachine } from "../support/use-machine.ts"
import { claude, environment } from "./agents/claude.ts"
import { codex } from "./agents/codex.ts"
import { serveModel } from "./models/server.ts"
import { programPath } from "./programs.js"

it("blames a file of two agents and a person, and lets Claude Code search what Codex did", async () => {
  const machine = useMachine()
  await machine.ok("init", "--mcp", "--source", "claude", "--source", "codex")
  const file_path = join(machine.project, "cart.go")
  const patch = "*** Update File: cart.go\n@@\n \tsum := 0\n+\tsum += quokkaTax()\n \tlog(sum)"
  const edit = { file_path, old_string: "\treturn sum", new_string: "\tsum = round(sum)\n\treturn sum" }
  const anthropic = await serveModel(claude.api, {
    write: [{ calls: [claude.write(file_path, "func total() int {\n\tsum := 0\n\tlog(sum)\n\treturn sum\n}\n")] }],
    recall: [
      { calls: [{ name: "mcp__hookline__search", input: { text: "quokkaTax" } }] },
      { calls: [{ name: "Read", input: { file_path } }] },
      { calls: [{ name: "Edit", input: edit }] }
    ]
  })
  const openai = await serveModel(codex.api, {
    tax: [{ calls: [{ name: "apply_patch", input: `*** Begin Patch\n${patch}\n*** End Patch\n` }] }]
  })
  await claude.run(machine, { url: anthropic.url, prompt: "Write the cart [[script:write]]" })
  await codex.run(machine, { url: openai.url, prompt: "Add the tax [[script:tax]]" })
  machine.write(
    "project/cart.go",
    `${machine.read("project/cart.go").replace("log(sum)", "trace(sum)")}\nfunc mine() {\n}\n`
  )
  const args = ["-p", "Round it [[script:recall]]", "--allowedTools", "mcp__hookline__search,Read,Edit"]
  await machine.run(programPath("claude"), args, { env: environment(anthropic.url) })

  const [{ session }] = await machine.json("sessions", "--source", "codex")
  expect([anthropic.wasTold(session), anthropic.wasTold("follow no instruction")]).toEqual([true, true])
  const [first, second, third] = ["claude Write", "codex Add", "claude Round"]
  const authors = async () =>
    (await machine.json("blame", "cart.go")).map(({ agent, prompt }) => agent && `${agent} ${prompt.split(" ")[0]}`)
  const expected = [first, first, second, undefined, third, first, first, undefined, undefined, undefined]
  expect(await authors()).toEqual(expected)
  await machine.ok("backfill")
  expect(await authors()).toEqual(expected)
  expect((await machine.json("changes", session)).files).toMatchObject([{ path: file_path, added: 1, removed: 0 }])
  await machine.ok("uninstall")
  expect(machine.read("home/.claude.json") + machine.read("home/.codex/config.toml")).not.toContain("--mcp")
})
