// Edits in the forms in which agents report them.
import { describeTool } from "../../core/src/tool.ts"
import { observed } from "../../core/test/events.ts"

let count = 0

/** A call that went well, unless `outcome` says otherwise. */
export const edited = (name, input, cwd, { outcome = "ok", output = undefined, ...rest } = {}) => {
  const tool = describeTool({ id: `call-${++count}`, name, kind: "edit", input, cwd })
  return observed({ type: "tool.finished", cwd, tool: { ...tool, outcome, output }, ...rest })
}

export const patched = (body, cwd, rest = {}) =>
  edited("apply_patch", `*** Begin Patch\n${body}\n*** End Patch`, cwd, rest)

export const created = (file_path, content, cwd, rest = {}) =>
  edited("Write", { file_path, content }, cwd, { raw: { result: { type: "create", content } }, ...rest })

/** With `lines`, its agent reported this hunk. */
export const replaced = (
  file_path,
  old_string,
  new_string,
  cwd,
  { lines = undefined, userModified = false, ...rest } = {}
) =>
  edited("Edit", { file_path, old_string, new_string }, cwd, {
    raw: lines && { result: { structuredPatch: [{ oldStart: 1, lines }], userModified } },
    ...rest
  })
