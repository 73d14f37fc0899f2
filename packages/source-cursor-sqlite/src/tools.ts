import { describeTool, kindsByName, type Tool } from "@hookline/core"
import { type Fields, fieldsOf, parseEmbedded, recordsOf, shellIn } from "@hookline/core/adapter"
import { hashOf } from "@hookline/core/support"
import { firstText } from "./values.ts"

/** The editor's names, then those of the CLI and the transcripts. */
const kindOf = kindsByName({
  shell: ["run_terminal_cmd", "run_terminal_command_v2", "Shell"],
  read: ["read_file", "read_file_v2", "Read", "ReadFile"],
  edit: [
    ...["edit_file", "edit_file_v2", "search_replace", "write", "apply_patch", "reapply"],
    ...["StrReplace", "Write", "ApplyPatch"]
  ],
  delete: ["delete_file", "Delete"],
  search: [
    ...["grep_search", "grep", "ripgrep_raw_search", "codebase_search", "semantic_search_full"],
    ...["list_dir", "list_dir_v2", "file_search", "glob_file_search", "Grep", "rg", "SemanticSearch", "Glob"]
  ],
  fetch: ["web_search", "web_fetch", "WebSearch", "WebFetch"],
  mcp: [
    ...["call_mcp_tool", "get_mcp_tools", "list_mcp_resources", "read_mcp_resource"],
    ...["CallMcpTool", "CallDynamicTool", "GetDynamicTools"]
  ],
  subagent: ["task", "task_v2", "Task", "Subagent"]
})

/** A call as Cursor stored it. */
export interface StoredCall {
  readonly id?: string | undefined
  readonly name: string
  /** The name that tells its kind, where `name` does not. */
  readonly alias?: string | undefined
  /** The model's arguments. */
  readonly input: unknown
  /** The editor's own version of them. */
  readonly params?: Fields | undefined
}

const pathKeys = ["targetFile", "relativeWorkspacePath", "path", "targetDirectory", "directoryPath", "target_directory"]

/** A tool's name cannot be split into its server and its own name, so both come from the arguments. */
const mcpTarget = (input: Fields, params: Fields) => {
  const [listed = {}] = recordsOf(params.tools)
  return {
    server: firstText(listed.serverName, params.providerIdentifier, input.providerIdentifier, input.server),
    name: firstText(listed.name, params.toolName, input.toolName),
    args: parseEmbedded(listed.parameters ?? params.args ?? input.args ?? input.arguments) ?? input
  }
}

const subjectKeys: Readonly<Record<string, ReadonlyArray<string>>> = {
  subagent: ["prompt"],
  fetch: ["url", "searchTerm", "search_term"],
  search: ["pattern", "globPattern", "glob_pattern", "query"]
}

/**
 * A call's tool, and the fingerprint that `@hookline/source-cursor` gives it in hooks and streams, where its name and
 * arguments differ. Core's own fingerprint serves commands and files.
 */
export const describeStored = (
  { id, name, alias, input, params = {} }: StoredCall,
  cwd: string | undefined
): { readonly tool: Tool; readonly fingerprint?: string | undefined } => {
  const kind = kindOf(name) ?? (/^mcp[_-]/.test(name) ? "mcp" : kindOf(alias))
  const args = fieldsOf(input)
  const argument = (keys: ReadonlyArray<string>) => firstText(...keys.map((key) => params[key] ?? args[key]))
  if (kind === "mcp") {
    const target = mcpTarget(args, params)
    const fingerprint = target.name && hashOf(`MCP:${target.name}`, target.args)
    return { tool: describeTool({ id, name, kind, input, cwd, server: target.server }), fingerprint }
  }
  if (kind === "shell") {
    // Arguments that were cut off are text, which must not pass for the command.
    const command = argument(["command"])
    return {
      tool: { ...describeTool({ id, name, kind, input, cwd, shell: shellIn(cwd) }), kind, command, server: undefined }
    }
  }
  const path = kind && argument(pathKeys)
  const subject = kind && subjectKeys[kind]
  return {
    tool: describeTool({ id, name, kind, input, cwd, paths: path ? [path] : undefined }),
    fingerprint: subject && hashOf(kind, argument(subject))
  }
}
