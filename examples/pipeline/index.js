// A pipeline into a sink of your own, without Effect: node index.js shell.ndjson < run.jsonl
import { appendFile } from "node:fs/promises"
import { countOnce, inBatches, pipeline, redact, trackTools } from "@hookline/core"
import { source } from "@hookline/source-cursor"

const [file = "shell.ndjson"] = process.argv.slice(2)
const read = source.readEvents(process.stdin, { onUnreadable: ({ message }) => console.error(message) })

for await (const events of inBatches(pipeline(read, countOnce, trackTools(["shell"]), redact))) {
  await appendFile(file, events.map((event) => `${JSON.stringify(event)}\n`).join(""))
}
