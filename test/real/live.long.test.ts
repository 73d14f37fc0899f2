import { it } from "vitest"
import { watchTurn } from "./at-work.ts"

it.each(["codex", "gemini", "opencode"])("sees the real %s work, wait, rest and die", async (agent) => {
  await (await watchTurn(agent)).crash()
})

it("sees the same of the real Copilot CLI, and draws its status line", async () => {
  const { screen, crash } = await watchTurn("copilot")
  await screen.shows(" · today ")
  await crash()
})
