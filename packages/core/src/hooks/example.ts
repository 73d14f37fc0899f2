import type { ExampleCall, TranslatorService } from "../translator.ts"

/** A translator's `example`, for the many agents whose payloads have a `hook_event_name`, `tool_name` and `tool_input`. */
export const toolExample =
  (
    event: string,
    tools: Readonly<Record<ExampleCall["kind"], string>>,
    pathKey = "file_path"
  ): TranslatorService["example"] =>
  (call) => ({
    event,
    payload: {
      hook_event_name: event,
      session_id: "example",
      cwd: call.cwd,
      tool_name: tools[call.kind],
      tool_input: call.kind === "shell" ? { command: call.command } : { [pathKey]: call.path }
    }
  })
