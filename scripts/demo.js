// Plays the example recordings through really installed hooks, in a home that is deleted afterwards.
import { readdirSync, readFileSync } from "node:fs"
import { join, parse } from "node:path"
import { makeMachine } from "../test/support/machine.js"
import { root } from "./workspace.js"

const recordings = join(root, "examples", "recordings")

/** Gives a way to send an agent's hooks a payload. On Windows they are `hookline hook`, which needs no shell. */
const hooksOf = async (machine, agent) => {
  if (process.platform === "win32")
    return (input) => machine.hookline(["hook", agent, "--event", input.hook_event_name], { input })
  const commands = await machine.install(agent)
  return (payload) => machine.fire(commands[payload.hook_event_name], payload)
}

export const playDemo = async () => {
  console.log("Nothing is recorded yet, so this is a demo: example recordings, played through the real hooks into a")
  console.log("throwaway home. No agent's settings were changed.\n")
  const machine = makeMachine()
  try {
    for (const file of readdirSync(recordings)) {
      const send = await hooksOf(machine, parse(file).name)
      for (const line of readFileSync(join(recordings, file), "utf8").split("\n").filter(Boolean))
        await send(JSON.parse(line))
    }
    const env = { COLUMNS: String(process.stdout.columns ?? 120) }
    const { status, stdout, stderr } = await machine.hookline(["report"], { env })
    console.log(stdout + stderr)
    process.exitCode = status
  } finally {
    await machine.dispose()
  }
  console.log("To record your own agents: npm start -- init")
}
