// Is told the name of each input, and nothing once that is done. It ends the process if one takes too long.
import { writeSync } from "node:fs"
import { workerData as hangMs, parentPort } from "node:worker_threads"

let timer
const giveUp = (input) => {
  writeSync(2, `${input} hangs\n`)
  process.kill(process.pid, "SIGKILL")
}

parentPort.on("message", (input) => {
  clearTimeout(timer)
  if (input) timer = setTimeout(giveUp, hangMs, input)
})
