// A made-up transcript of Claude Code, with the kinds of line that real ones have most.

const numbered = (text) => text.replace(/^/gm, (_, place) => `${String(1 + (place >> 5)).padStart(6)}→`)

/** Each gives a call's name and input, what the model is told, and Claude Code's own record of that. */
const tools = [
  ({ code, file }, cwd) => {
    const [filePath, content] = [`${cwd}/${file()}`, code(9000)]
    return ["Read", { file_path: filePath }, numbered(content), { type: "text", file: { filePath, content } }]
  },
  ({ code, command, file }) => {
    const stdout = code(2500)
    const input = { command: `${command()} ${file()}`, description: "Check the work" }
    return ["Bash", input, stdout, { stdout, stderr: "", interrupted: false, isImage: false }]
  },
  ({ code, file }, cwd) => {
    const [filePath, oldString, newString] = [`${cwd}/${file()}`, code(400), code(600)]
    const lines = [...oldString.replace(/^/gm, "-").split("\n"), ...newString.replace(/^/gm, "+").split("\n")]
    const result = {
      filePath,
      oldString,
      newString,
      originalFile: code(14_000),
      structuredPatch: [{ oldStart: 1, lines }]
    }
    const input = { file_path: filePath, old_string: oldString, new_string: newString }
    return ["Edit", input, `The file ${filePath} has been updated successfully.`, result]
  },
  ({ code, hex }) => {
    const content = code(1200)
    return ["Grep", { pattern: hex(6), output_mode: "content" }, content, { mode: "content", filenames: [], content }]
  }
]

/** Gives a session's path within the home and its lines, and adds what they hold to `truth`. */
export const claudeSession = (text, { cwd, clock, turns, callsPerTurn }, truth) => {
  const { random, uuid, hex, prose } = text
  const [sessionId, lines] = [uuid(), []]
  const common = { isSidechain: false, userType: "external", cwd, sessionId, version: "2.1.90", gitBranch: "main" }
  const add = (type, rest) =>
    lines.push({ parentUuid: lines.at(-1)?.uuid ?? null, ...common, type, ...rest, uuid: uuid(), timestamp: clock() })
  const reply = (blocks, stop_reason) => {
    const [id, output_tokens] = [`msg_${hex(24)}`, 1 + random(500)]
    const usage = {
      ...{ input_tokens: 3, cache_creation_input_tokens: random(3000), cache_read_input_tokens: random(90_000) },
      ...{ cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 0 }, output_tokens },
      service_tier: "standard"
    }
    const message = { model: "claude-sonnet-4-5-20250929", id, type: "message", role: "assistant", stop_reason, usage }
    for (const block of blocks) add("assistant", { message: { ...message, content: [block] }, requestId: `req_${id}` })
    truth.output += output_tokens
  }
  const call = () => {
    const [hasFailed, id] = [random(20) === 0, `toolu_${hex(24)}`]
    const [name, input, content, result] = tools[hasFailed ? 1 : random(tools.length)](text, cwd)
    const thought = { type: "thinking", thinking: prose(500), signature: text.noise(400) }
    const before = [[thought], [{ type: "text", text: prose(300) }], [{ type: "text", text: prose(150) }], []][
      random(4)
    ]
    reply([...before, { type: "tool_use", id, name, input }], "tool_use")
    const data = {
      type: "hook_progress",
      hookEvent: "PostToolUse",
      hookName: `PostToolUse:${name}`,
      command: "callback"
    }
    add("progress", { data, parentToolUseID: id, toolUseID: id })
    const told = hasFailed ? { content: `Exit code 1\n${text.failure()}`, is_error: true } : { content }
    const message = { role: "user", content: [{ tool_use_id: id, type: "tool_result", ...told }] }
    add("user", { message, toolUseResult: hasFailed ? `Error: ${told.content}` : result })
    truth.calls++
    truth.failed += Number(hasFailed)
  }
  for (let turn = 0; turn < turns; turn++) {
    lines.push({ type: "file-history-snapshot", messageId: uuid(), snapshot: { trackedFileBackups: {} } })
    add("user", { message: { role: "user", content: prose(300) } })
    for (let nth = 0; nth < callsPerTurn; nth++) call()
    reply([{ type: "text", text: prose(900) }], "end_turn")
    add("system", { subtype: "turn_duration", durationMs: 1000 * callsPerTurn })
    truth.prompts++
  }
  return { path: `.claude/projects/${cwd.replaceAll("/", "-")}/${sessionId}.jsonl`, lines }
}
