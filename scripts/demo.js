// Plays the example recordings through really installed hooks, in a home that is deleted afterwards.
import { readdirSync, readFileSync } from "node:fs"
import { join, parse } from "node:path"
import { makeMachine } from "../test/support/machine.js"
import { root } from "./workspace.js"

const recordings = join(root, "examples", "recordings")

export const playDemo = async () => {
  console.log("Nothing is recorded yet, so this is a demo: example recordings, played through the real hooks into a")
  console.log("throwaway home. No agent's settings were changed.\n")
  const machine = makeMachine()
  try {
    for (const file of readdirSync(recordings)) {
      const commands = await machine.install(parse(file).name)
      for (const line of readFileSync(join(recordings, file), "utf8").split("\n").filter(Boolean)) {
        const payload = JSON.parse(line)
        await machine.fire(commands[payload.hook_event_name], payload)
      }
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
