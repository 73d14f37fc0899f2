// One source package, and no Effect: node index.js < run.jsonl, or node index.js --history
import { source } from "@hookline/source-claude"

const events = process.argv.includes("--history") ? source.readHistory() : source.readEvents(process.stdin)

for await (const { type, tool } of events) {
  if (type === "tool.requested" && tool) console.log(`${tool.kind}: ${tool.command ?? tool.paths ?? tool.name}`)
}
