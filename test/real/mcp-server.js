// An MCP server on stdio with two tools: `echo` succeeds and `fail` does not.
import { createInterface } from "node:readline"

const inputSchema = { type: "object", properties: { text: { type: "string" } } }

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "notes", version: "1.0.0" }
  }),
  "tools/list": () => ({ tools: ["echo", "fail"].map((name) => ({ name, description: name, inputSchema })) }),
  "tools/call": ({ name, arguments: { text } }) => ({
    content: [{ type: "text", text: `${name}: ${text}` }],
    isError: name === "fail"
  })
}

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line)
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]?.(params) ?? {} }))
}
