// `npm run bench [-- NAME...]`. Every target is a ratio to a baseline from the same run.
import { readdirSync } from "node:fs"
import { cpus } from "node:os"
import { makeMachine } from "../support/machine.js"

const all = readdirSync(new URL(".", import.meta.url)).flatMap((file) => /^(.+)\.bench\.js$/.exec(file)?.[1] ?? [])
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all

console.log(`Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model}`)
for (const name of chosen) {
  if (!all.includes(name)) throw new Error(`There is no benchmark "${name}". There are: ${all.join(", ")}`)
  console.log(`\n${name}`)
  const machine = makeMachine()
  await (await import(`./${name}.bench.js`)).bench(machine).finally(machine.dispose)
}
