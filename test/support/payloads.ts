/** Claude Code's payload before a shell call. */
export const claudeCall = (command: string, rest = {}) => ({
  hook_event_name: "PreToolUse",
  session_id: "session-1",
  cwd: "/home/dev/shop",
  tool_name: "Bash",
  tool_input: { command },
  ...rest
})

/** The same call's failure. */
export const claudeFailure = (command: string, error: string, rest = {}) =>
  claudeCall(command, { hook_event_name: "PostToolUseFailure", error, ...rest })

export const ndjson = (...records: Array<unknown>) => records.map((record) => `${JSON.stringify(record)}\n`).join("")

/** What an agent that takes `{}` gets when hookline has no opinion. */
export const neutral = { status: 0, stdout: "{}\n", stderr: "" }
