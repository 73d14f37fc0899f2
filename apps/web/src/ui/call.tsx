import type { RecordedDecision, Tool } from "@hookline/core"
import type { ComponentChildren, VNode } from "preact"
import { useMemo, useState } from "preact/hooks"
import { duration, oneLine, subjectOf } from "../format.ts"
import { diffsOf, type FileDiff } from "../record/edits.ts"
import { Icon, kindIcon } from "./icon.tsx"
import { Badge, type Tone } from "./labels.tsx"
import { Diff, Output } from "./text.tsx"

interface CallProps {
  readonly tool: Tool
  readonly cwd?: string | undefined
  readonly decision?: RecordedDecision | undefined
  /** Where they are known better than the input tells. */
  readonly diffs?: ReadonlyArray<FileDiff> | undefined
  /** What to call it while it has no outcome. */
  readonly pending?: string
  readonly startsOpen?: boolean
  /** It waits for approval, so none of its command is folded away. */
  readonly isAsked?: boolean
  readonly children?: ComponentChildren
}

const tones = new Map<string | undefined, Tone>([
  ["failed", "bad"],
  ["denied", "warn"],
  [undefined, "accent"]
])

const verbs = new Map([
  ["deny", "Denied"],
  ["ask", "Sent for approval"],
  ["allow", "Allowed"]
])

/** What the policy said, in a sentence. */
export const Decision = ({ decision }: { decision: RecordedDecision }): VNode => {
  const { action, applied, audit, rewritten, rule, reason, context, keepWorking } = decision
  const verb = verbs.get(applied) ?? (rewritten ? "Rewritten" : keepWorking ? "Kept working" : "Noted")
  return (
    <p class="decision">
      <Icon name="health" />
      <span>
        <strong>{verb}</strong> by {rule ? <code>{oneLine(rule)}</code> : "the policy"}
        {action !== applied && ` (${audit ? "in audit mode; it would" : "it wanted to"} ${action})`}
        {(reason ?? keepWorking ?? context) && `: ${oneLine(reason ?? keepWorking ?? context ?? "")}`}
      </span>
    </p>
  )
}

const Details = ({ tool: { kind, input, paths, command, output, error }, cwd, diffs, isAsked = false }: CallProps) => {
  const changes = useMemo(
    () => diffs ?? (kind === "edit" ? diffsOf(input, paths?.[0]) : []),
    [diffs, kind, input, paths]
  )
  const asked = command ?? (typeof input === "string" ? input : JSON.stringify(input, null, 2))
  return (
    <div class="call-body">
      {changes.map((diff, index) => (
        <Diff key={index} diff={diff} cwd={cwd} />
      ))}
      {changes.length === 0 && asked && <Output text={asked} tone="input" whole={isAsked} />}
      {output?.trim() && output !== error && <Output text={output} />}
      {error?.trim() && <Output text={error} tone="error" />}
      {!asked && !output && !error && changes.length === 0 && <p class="muted">No input or output was recorded.</p>}
    </div>
  )
}

/** A tool call on one line. Its input, output and diff are drawn only when it is opened. */
export const Call = (props: CallProps): VNode => {
  const { tool, cwd, decision, pending = "open", startsOpen = false, isAsked = false, children } = props
  const [choice, setChoice] = useState<boolean>()
  const isOpen = isAsked || (choice ?? startsOpen)
  const { outcome, exitCode, error } = tool
  return (
    <div class="call">
      <button type="button" class="call-head" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        <Icon name={kindIcon(tool.kind)} />
        <span class="call-name clip">{oneLine(tool.name)}</span>
        <span class="call-subject clip">{oneLine(subjectOf(tool, cwd))}</span>
        <span class="muted wide">{duration(tool.durationMs)}</span>
        {outcome === "ok" ? (
          <span class="text-good" role="img" aria-label="ok">
            <Icon name="check" />
          </span>
        ) : (
          <Badge tone={tones.get(outcome)}>
            {outcome === "failed" && exitCode ? `exit ${exitCode}` : (outcome ?? pending)}
          </Badge>
        )}
        <Icon name="next" />
      </button>
      {decision && <Decision decision={decision} />}
      {isOpen ? <Details {...props} /> : error && !decision && <p class="call-error clip">{oneLine(error)}</p>}
      {children}
    </div>
  )
}

/** An agent's reasoning, on one line until it is opened. */
export const Thought = ({ text }: { text: string }): VNode => {
  const [isOpen, setOpen] = useState(false)
  return (
    <div class="thought">
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="next" />
        <span class="clip">{isOpen ? "Thought" : `Thought: ${oneLine(text)}`}</span>
      </button>
      {isOpen && <Output text={text} />}
    </div>
  )
}
