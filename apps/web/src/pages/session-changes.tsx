import type { DiffLine } from "@hookline/share/diffs"
import type { VNode } from "preact"
import { useMemo, useState } from "preact/hooks"
import { useQuery } from "../api/hooks.ts"
import type { ChangedFile, Conversation } from "../api/types.ts"
import { count, nearPath, oneLine, plural } from "../format.ts"
import { sessionHref } from "../route.ts"
import { Icon } from "../ui/icon.tsx"
import { Badge } from "../ui/labels.tsx"
import { Empty, Loaded } from "../ui/states.tsx"
import { DiffLines } from "../ui/text.tsx"

/** With more files than this, the list is of more use than its diffs. */
const mostOpen = 8

const linesOf = (diff: string): ReadonlyArray<DiffLine> =>
  (diff === "" ? [] : diff.replace(/^@@\n/, "").split("\n")).map((line) => ({
    sign: line[0] as DiffLine["sign"],
    text: line.slice(line.startsWith("@@") ? 3 : 1)
  }))

const File = ({ file, session, startsOpen }: { file: ChangedFile; session: Conversation; startsOpen: boolean }) => {
  const { path, from, status, added, removed, diff, notes, edits } = file
  const [isOpen, setOpen] = useState(startsOpen)
  const lines = useMemo(() => linesOf(diff), [diff])
  const [first] = edits
  return (
    <div class="call changed-file">
      <button type="button" class="call-head" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <span class="changed-path">
          {[from, path].flatMap((one) => (one ? oneLine(nearPath(one, session.cwd)) : [])).join(" → ")}
        </span>
        {status !== "modified" && <Badge>{status}</Badge>}
        {edits.some(({ unconfirmed }) => unconfirmed) && <Badge tone="warn">unconfirmed</Badge>}
        {added > 0 && <span class="text-good">+{count(added)}</span>}
        {removed > 0 && <span class="text-bad">−{count(removed)}</span>}
        <Icon name="next" />
      </button>
      {isOpen && (
        <div class="call-body">
          {lines.length > 0 && (
            <div class="diff">
              <DiffLines lines={lines} />
            </div>
          )}
          <p class="muted">
            {notes.map((note) => `${note} `)}
            <a href={sessionHref({ ...session, session: first?.session ?? session.session }, first?.id)}>
              {edits.length > 1 ? `Go to the first of ${plural(edits.length, "edit")}` : "Go to the edit"}
            </a>
          </p>
        </div>
      )}
    </div>
  )
}

/** The files that a session changed, each with its diff. */
export const SessionChangesView = ({ session }: { session: Conversation }): VNode => {
  const { agent: source, machine } = session
  const query = useQuery(`/v1/changes/${encodeURIComponent(session.session)}`, { source, machine })
  return (
    <Loaded query={query}>
      {({ files, notes }) => (
        <div class="stack">
          {files.length === 0 && <Empty icon="search" title="No edit of a file is recorded" />}
          {files.length + notes.length > 0 && (
            <p class="muted">
              {[...(files.length > 0 ? [`${plural(files.length, "file")} changed.`] : []), ...notes].join(" ")}
            </p>
          )}
          <div class="changed-files">
            {files.map((file) => (
              <File key={file.path} file={file} session={session} startsOpen={files.length <= mostOpen} />
            ))}
          </div>
        </div>
      )}
    </Loaded>
  )
}
