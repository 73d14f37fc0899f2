/** What an `apply_patch` text does to one file. */
export interface PatchedFile {
  readonly path: string
  readonly change: "add" | "update" | "delete"
  /** The lines that it names, as they were and as they become. */
  readonly before: string
  readonly after: string
}

const header = /^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)$/m

const linesWith = (body: string, mark: string): string =>
  body
    .split(/\r?\n/)
    .flatMap((line) => (line[0] === mark || line[0] === " " ? line.slice(1) : []))
    .join("\n")

/** A file that is moved is deleted in one place and changed in another. */
export const patchedFiles = (patch: string): ReadonlyArray<PatchedFile> => {
  const [, ...parts] = patch.split(header)
  return parts.flatMap((verb, index): ReadonlyArray<PatchedFile> => {
    if (index % 3 !== 0) return []
    const [path, body] = [parts[index + 1]?.trim() ?? "", parts[index + 2] ?? ""]
    const texts = { before: linesWith(body, "-"), after: linesWith(body, "+") }
    if (verb === "Add") return [{ path, change: "add", before: "", after: `${texts.after}\n` }]
    const gone = { path, change: "delete", before: "", after: "" } as const
    if (verb === "Delete") return [gone]
    const movedTo = /^[ \t]*\*\*\* Move to: (.+)$/m.exec(body)?.[1]?.trim()
    return [...(movedTo ? [gone] : []), { path: movedTo ?? path, change: "update", ...texts }]
  })
}
