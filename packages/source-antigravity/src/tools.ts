// Antigravity has had two generations of tools, and both are still seen.
import { describeTool, exitResult, kindsByName, type Tool } from "@hookline/core"
import { embeddedFields, type Fields, ownFolder, shellIn, stringOf } from "@hookline/core/adapter"

const kindOf = kindsByName({
  shell: ["run_command"],
  read: ["read_file", "view_file"],
  edit: ["write_file", "edit_file", "write_to_file", "replace_file_content", "multi_replace_file_content"],
  search: ["grep_search", "find_by_name", "list_dir"],
  fetch: ["read_url_content", "search_web"],
  mcp: ["call_mcp_tool"],
  subagent: ["invoke_subagent"]
})

export const toolNames: ReadonlyArray<string> = kindOf.names

const pathKeys = ["Path", "AbsolutePath", "TargetFile", "SearchPath", "SearchDirectory", "DirectoryPath"]

/** Where a call runs: a command may name a folder of its own. */
export const cwdOf = ({ name, args }: Fields, cwd: string | undefined): string | undefined =>
  (kindOf(stringOf(name)) === "shell" && ownFolder(args, "Cwd", cwd)) || cwd

/** Only hooks of recent versions have a call's own id. Every route has the number of its step, so that is its id. */
export const toolOf = (step: unknown, { name: given, args: input }: Fields, cwd: string | undefined): Tool => {
  const [own, args] = [stringOf(given), embeddedFields(input)]
  const [kind, server, tool] = [kindOf(own), stringOf(args.ServerName), stringOf(args.ToolName)]
  const paths = pathKeys.flatMap((key) => stringOf(args[key]) ?? [])
  return describeTool({
    ...{ id: typeof step === "number" ? `step-${step}` : undefined, kind, input, cwd, server },
    // Every server's tools come through one, and rules could not tell them apart by that name.
    name: kind === "mcp" && server && tool ? `mcp__${server}__${tool}` : own,
    command: stringOf(args.CommandLine),
    shell: kind === "shell" ? shellIn(cwd) : undefined,
    paths: kind && paths.length > 0 ? paths : undefined
  })
}

/** A command that exits with an error is no error to Antigravity. Only its text in history says so. */
export const finished = (tool: Tool, error: string | undefined, output?: string): Tool => {
  if (error) {
    const isRefused = /user denied permission|denied by (a )?pre-?tool hook/i.test(error)
    return { ...tool, outcome: isRefused ? "denied" : "failed", error }
  }
  if (tool.kind !== "shell") return { ...tool, outcome: "ok", output }
  const head = output?.slice(0, 400).split(/^\s*(?:Output|Stdout):/m)[0] ?? ""
  const code = /The command (?:exited with code|failed with exit code:) (\d+)/.exec(head)?.[1]
  const exitCode = code ? Number(code) : head.includes("The command completed successfully") ? 0 : undefined
  return { ...tool, ...exitResult(exitCode, output) }
}
