// A made-up rollout of Codex, with the kinds of line that real ones have most.

/** Gives a session's path within the home and its lines, and adds what they hold to `truth`. */
export const codexSession = (text, { cwd, clock, turns, callsPerTurn }, truth) => {
  const { random, uuid, hex, prose } = text
  const [id, lines] = [uuid(), []]
  const add = (type, payload) => lines.push({ timestamp: clock(), type, payload })
  const total = { input_tokens: 0, cached_input_tokens: 0, output_tokens: 0, total_tokens: 0 }
  let replies = 0
  const countTokens = () => {
    const [input_tokens, output_tokens] = [20_000 + random(60_000), 1 + random(500)]
    const last = {
      input_tokens,
      cached_input_tokens: 19_000,
      output_tokens,
      total_tokens: input_tokens + output_tokens
    }
    for (const name in total) total[name] += last[name]
    const info = { total_token_usage: { ...total }, last_token_usage: last, model_context_window: 258_400 }
    // In real rollouts, about one line in eight has a new figure.
    const primary = { used_percent: (replies++ >> 4) % 100, window_minutes: 300, resets_at: 1_783_338_032 }
    add("event_msg", { type: "token_count", info, rate_limits: { limit_id: "codex", primary, secondary: primary } })
    truth.output += output_tokens
  }
  const say = (message) => {
    add("event_msg", { type: "agent_message", message, phase: "commentary" })
    add("response_item", { type: "message", role: "assistant", content: [{ type: "output_text", text: message }] })
  }
  const call = (turn_id) => {
    const [exit_code, call_id, cmd] = [Number(random(20) === 0), `call_${hex(24)}`, `${text.command()} ${text.file()}`]
    const output = exit_code ? text.failure() : text.code(4000)
    if (random(2)) add("response_item", { type: "reasoning", summary: [], encrypted_content: text.noise(700) })
    if (random(2)) say(prose(250))
    const input = JSON.stringify({ cmd, workdir: cwd, yield_time_ms: 1000 })
    add("response_item", { type: "function_call", name: "exec_command", arguments: input, call_id })
    add("event_msg", {
      ...{ type: "exec_command_end", call_id, turn_id, command: ["/bin/zsh", "-lc", cmd], cwd, exit_code },
      ...{ aggregated_output: output, duration: { secs: 0, nanos: 5e7 }, status: exit_code ? "failed" : "completed" }
    })
    const header = `Chunk ID: ${hex(6)}\nWall time: 0.05 seconds\nProcess exited with code ${exit_code}\nOutput:\n`
    add("response_item", { type: "function_call_output", call_id, output: header + output })
    if (random(3)) countTokens()
    truth.calls++
    truth.failed += exit_code
  }
  const git = { branch: "main", repository_url: "https://example.com/dev/shop.git" }
  add("session_meta", { id, cwd, cli_version: "0.118.0", source: "cli", model_provider: "openai", git })
  for (let turn = 0; turn < turns; turn++) {
    const [turn_id, message] = [uuid(), prose(300)]
    add("event_msg", { type: "task_started", turn_id })
    add("turn_context", { turn_id, cwd, approval_policy: "never", model: "gpt-5" })
    add("response_item", { type: "message", role: "user", content: [{ type: "input_text", text: message }] })
    add("event_msg", { type: "user_message", message, images: [] })
    for (let nth = 0; nth < callsPerTurn; nth++) call(turn_id)
    say(prose(900))
    countTokens()
    add("event_msg", { type: "task_complete", turn_id })
    truth.prompts++
  }
  return { path: `.codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-${id}.jsonl`, lines }
}
