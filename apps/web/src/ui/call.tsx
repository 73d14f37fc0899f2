import type { RecordedDecision, Tool } from "@hookline/core"
import type { Change } from "@hookline/core/derive"
import { diffsOf, type FileDiff } from "@hookline/share/diffs"
import type { ComponentChildren, VNode } from "preact"
import { useMemo, useState } from "preact/hooks"
import { duration, inputText, oneLine, plain, subjectOf } from "../format.ts"
import { holds } from "../record/find.ts"
import { resultBeside, withoutRule } from "../record/refusal.ts"
import { Icon, kindIcon } from "./icon.tsx"
import { Badge, type Tone } from "./labels.tsx"
import { Marked, useSought } from "./marks.tsx"
import { Diff, Output } from "./text.tsx"

interface CallProps {
  readonly tool: Tool
  readonly cwd?: string | undefined
  readonly decision?: RecordedDecision | undefined
  /** What its agent says that an edit did. */
  readonly changes?: ReadonlyArray<Change> | undefined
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
  const why = plain(withoutRule(reason ?? keepWorking ?? context ?? "", rule))
  return (
    <p class="decision">
      <Icon name="health" />
      <span>
        <strong>{verb}</strong> by{" "}
        {rule ? (
          <code>
            <Marked text={oneLine(rule)} />
          </code>
        ) : (
          "the policy"
        )}
        {action !== applied && ` (${audit ? "in audit mode; it would" : "it wanted to"} ${action})`}
        {why && <Marked text={`: ${reason ? why : oneLine(why)}`} />}
      </span>
    </p>
  )
}

const Details = ({ tool, cwd, decision, changes, diffs, isAsked = false }: CallProps) => {
  const { input, command, paths = [] } = tool
  const sought = useSought()
  const files = useMemo(() => diffs ?? diffsOf(tool, changes), [diffs, tool, changes])
  // JSON leaves no doubt where a value ends, which matters to one who approves it.
  const fields = isAsked && typeof input !== "string" ? JSON.stringify(input, null, 2) : inputText(input)
  const asked = files.length > 0 ? undefined : (command ?? fields)
  const result = resultBeside(tool, decision)
  const [output, error] = [result.output, result.error].map((text) =>
    text?.trim() && !changes?.some(({ patch }) => patch === text) ? text : undefined
  )
  const lines = files.flatMap((file) => file.lines.map(({ text }) => text))
  // A match may lie in a part of the call that is otherwise left out.
  const hidden = [asked, output, error, decision?.reason, decision?.rule, ...lines].some((text) => holds(text, sought))
    ? undefined
    : [fields, paths.join("\n"), tool.output, tool.error].find((text) => holds(text, sought))
  return (
    <div class="call-body">
      {files.map((diff, index) => (
        <Diff key={index} diff={diff} cwd={cwd} />
      ))}
      {asked && <Output text={asked} tone="input" whole={isAsked} />}
      {hidden && <Output text={hidden} tone="input" />}
      {output && output !== error && <Output text={output} />}
      {error && <Output text={error} tone="error" />}
      {!asked && !output && !error && files.length === 0 && <p class="muted">No input or output was recorded.</p>}
    </div>
  )
}

/** A tool call on one line. Its input, output and diff are drawn only when it is opened. */
export const Call = (props: CallProps): VNode => {
  const { tool, cwd, decision, pending = "open", startsOpen = false, isAsked = false, children } = props
  const [choice, setChoice] = useState<boolean>()
  const isOpen = isAsked || (choice ?? startsOpen)
  const { outcome, exitCode } = tool
  const { error } = resultBeside(tool, decision)
  return (
    <div class="call">
      <button type="button" class="call-head" aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        <Icon name={kindIcon(tool.kind)} />
        <span class="call-name clip">
          <Marked text={oneLine(tool.name)} />
        </span>
        <span class="call-subject clip">
          <Marked text={oneLine(subjectOf(tool, cwd))} />
        </span>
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
      {isOpen ? <Details {...props} /> : error && <p class="call-error clip">{oneLine(error)}</p>}
      {children}
    </div>
  )
}

interface FoldProps {
  readonly label: string
  readonly text: string
  readonly isError?: boolean
  readonly startsOpen?: boolean
}

/** A labelled text, on one line until it is opened. */
export const Fold = ({ label, text, isError = false, startsOpen = false }: FoldProps): VNode => {
  const [choice, setChoice] = useState<boolean>()
  const isOpen = choice ?? startsOpen
  return (
    <div class="thought">
      <button type="button" class={isError ? "text-bad" : ""} aria-expanded={isOpen} onClick={() => setChoice(!isOpen)}>
        <Icon name="next" />
        <span class="clip">{isOpen ? label : `${label}: ${oneLine(text)}`}</span>
      </button>
      {isOpen && <Output text={text} tone={isError ? "error" : ""} />}
    </div>
  )
}

/** An agent's reasoning. */
export const Thought = ({ text }: { text: string }): VNode => <Fold label="Thought" text={text} />
