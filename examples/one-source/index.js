// One source package, and no Effect: node index.js < run.jsonl, or node index.js --history
import { countOnce, pipeline } from "@hookline/core"
import { source } from "@hookline/source-claude"

const events = process.argv.includes("--history") ? source.readHistory() : source.readEvents(process.stdin)

for await (const { type, tool } of pipeline(events, countOnce)) {
  if (type === "tool.requested") console.log(`${tool.kind}: ${tool.command ?? tool.paths ?? tool.name}`)
}
