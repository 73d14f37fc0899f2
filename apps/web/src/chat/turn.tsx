import type { Part, PartOf, Permission, Reply } from "@hookline/chat"
import type { Tool } from "@hookline/core"
import { diffTexts } from "@hookline/share/diffs"
import type { VNode } from "preact"
import { useMemo } from "preact/hooks"
import { request } from "../api/client.ts"
import { useAction } from "../api/hooks.ts"
import { plain } from "../format.ts"
import { Call, Thought } from "../ui/call.tsx"
import { Button } from "../ui/controls.tsx"
import { Badge } from "../ui/labels.tsx"
import { Markdown } from "../ui/markdown.tsx"
import { Problem } from "../ui/states.tsx"
import { endOf, type Turn } from "./state.ts"

const Approval = ({ id }: Permission) => {
  const action = useAction()
  const button = (reply: Reply, label: string, look = "") => (
    <Button
      look={look}
      disabled={action.busy}
      onClick={() =>
        action.run(() => request(`/permission/${encodeURIComponent(id)}/reply`, { method: "POST", body: { reply } }))
      }
    >
      {label}
    </Button>
  )
  return (
    <div class="approval">
      <strong role="alert">Allow this call?</strong>
      <div class="tools">
        {button("reject", "Reject")}
        {button("always", "Always allow")}
        {button("once", "Allow once", "primary")}
      </div>
      <Problem error={action.error} />
    </div>
  )
}

interface ToolCardProps {
  readonly part: PartOf<"tool">
  readonly permission: Permission | undefined
  readonly cwd: string
}

const ToolCard = ({ part, permission, cwd }: ToolCardProps) =>
  useMemo(() => {
    // What is shown for approval is what the question is about.
    const { input, kind, diffs } = permission?.metadata ?? { ...part.state.metadata, input: part.state.input }
    const command = kind === "shell" && typeof input.command === "string" ? input.command : undefined
    const paths = diffs?.map(({ path }) => path) ?? (Object.keys(input).length === 0 ? [part.state.title] : undefined)
    return (
      <Call
        tool={{ name: part.tool, kind, input, command, paths, ...endOf(part.state) } as Tool}
        cwd={cwd}
        decision={part.state.metadata.decision}
        diffs={diffs?.map(({ path, before = "", after }) => ({ path, lines: diffTexts(before, after) }))}
        pending={permission ? "waiting" : "running"}
        isAsked={permission !== undefined}
      >
        {permission && <Approval key={permission.id} {...permission} />}
      </Call>
    )
  }, [part, permission, cwd])

interface TurnProps {
  readonly turn: Turn
  readonly permissions: ReadonlyArray<Permission>
  readonly cwd: string
}

export const TurnView = ({ turn: { prompt, answer, error, isQueued }, permissions, cwd }: TurnProps): VNode => {
  const draw = (part: Part) => {
    if (part.type === "text" && part.synthetic)
      return (
        <p key={part.id} class="note notice">
          {plain(part.text)}
        </p>
      )
    if (part.type === "text") return <Markdown key={part.id} text={part.text} />
    if (part.type === "reasoning") return <Thought key={part.id} text={part.text} />
    if (part.type !== "tool") return null
    const permission = permissions.find(({ tool }) => tool.callID === part.callID && tool.messageID === part.messageID)
    return <ToolCard key={part.id} part={part} permission={permission} cwd={cwd} />
  }
  const said = prompt.flatMap((part) =>
    part.type === "text" ? part.text : part.type === "file" ? `[${part.filename ?? part.mime}]` : []
  )
  return (
    <li class="turn">
      {said.length > 0 && (
        <div class={`prompt ${isQueued ? "queued" : ""}`}>
          <p class="verbatim">{plain(said.join("\n"))}</p>
          {isQueued && <Badge>Queued</Badge>}
        </div>
      )}
      {answer.map(draw)}
      {error?.name === "MessageAbortedError" ? (
        <p class="note">Stopped</p>
      ) : (
        <Problem error={error && new Error(error.data.message)} />
      )}
    </li>
  )
}
