// Made-up events, for what sends them over the wire.

/** A request and a result for each call of one session. The same arguments give the same ids. */
export const callEvents = ({
  session,
  calls,
  failEvery = 0,
  command = "npm test",
  output = "ok",
  start = Date.now() - 3_600_000,
  ...rest
}) =>
  Array.from({ length: calls }, (_, index) => {
    const time = new Date(start + index * 100).toISOString()
    const base = { v: 1, agent: "claude", via: "hook", time, receivedAt: time, session, cwd: "/home/dev/shop", ...rest }
    const tool = { id: `${session}-${index}`, name: "Bash", kind: "shell", command, input: { command } }
    const failed = failEvery > 0 && index % failEvery === 0
    const result = failed
      ? { outcome: "failed", error: "npm: command not found", exitCode: 127 }
      : { outcome: "ok", output }
    return [
      { ...base, id: `${tool.id}-request`, type: "tool.requested", tool },
      { ...base, id: `${tool.id}-result`, type: "tool.finished", tool: { ...tool, ...result, durationMs: 40 } }
    ]
  }).flat()

export const ndjson = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("")

/** The first frames of an event stream, which is then closed. */
export const readFrames = async (response, count) => {
  const frames = []
  let rest = ""
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const parts = (rest + text).split("\n\n")
    rest = parts.pop()
    for (const part of parts) {
      const [, id, data] = /^id: (\d+)\ndata: (.*)$/s.exec(part) ?? []
      if (data) frames.push({ id, event: JSON.parse(data) })
    }
    if (frames.length >= count) break
  }
  return frames
}
