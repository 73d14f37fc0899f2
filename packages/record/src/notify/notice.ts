// The words of a notice. Without content they name only the agent, the folder, the tool and the rule.
import type { Event } from "@hookline/core"
import type { Moment } from "@hookline/core/derive"
import { compact, inert } from "@hookline/core/support"
import type { Session } from "@hookline/store"

/** What the user is told. */
export interface Notice {
  readonly event: Moment["kind"] | "test"
  readonly title: string
  readonly message: string
  readonly agent?: string | undefined
  readonly session?: string | undefined
  readonly time?: string | undefined
}

/** A notice that could not be sent, and what to do about it. */
export interface Unsent {
  readonly message: string
}

const line = (text: string, most: number): string => {
  const letters = [...inert(text.slice(0, 4000)).replace(/\s+/g, " ").trim()]
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("")
}

const verbOf = ({ kind, event }: Moment): string =>
  kind === "waiting"
    ? "waits for you"
    : kind === "denied"
      ? "was denied"
      : event.status === "failed"
        ? "failed"
        : "finished"

/** Over ACP a tool may be known only by its call's title, which can quote the input. */
const asName = (name: string | undefined): string | undefined =>
  name === undefined || /^\w[\w.:-]*$/.test(name) ? name : "a call"

const factsOf = ({ kind, event, about }: Moment): string => {
  const [tool, rule] = [asName((event.tool ?? about?.tool)?.name), event.decision?.rule]
  if (kind === "finished") return event.status === "failed" ? "Its turn ended with an error." : "Its turn is over."
  if (kind === "denied") return `${rule ? `The rule ${rule}` : "A guard"} stopped ${tool ?? "a prompt"}.`
  return tool ? `It needs an answer about ${tool}.` : "It needs an answer."
}

const subjectOf = (event: Event | undefined): string | undefined =>
  event?.tool?.command ?? event?.tool?.paths?.join(" ") ?? event?.error ?? event?.text

/** `withContent` adds the session's title, and the call or the turn's last words. They are redacted, as in the record. */
export const noticeOf = (moment: Moment, session: Session, agentName: string, withContent: boolean): Notice => {
  const folder = session.cwd?.split(/[\\/]/).findLast(Boolean)
  const content = withContent ? [subjectOf(moment.event) ?? subjectOf(moment.about), session.title] : []
  const lines = [factsOf(moment), content[0], content[1] && `Session: ${content[1]}`]
  return compact({
    event: moment.kind,
    title: line(`${agentName} ${verbOf(moment)}${folder ? ` in ${folder}` : ""}`, 100),
    message: lines.flatMap((text) => (text ? line(text, 200) : [])).join("\n"),
    agent: session.agent,
    session: line(session.session, 100),
    time: moment.event.time
  })
}

/** For a receiver that reads markup, in which a recorded `<!channel>` or link must stay text. */
export const withoutMarkup = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")
