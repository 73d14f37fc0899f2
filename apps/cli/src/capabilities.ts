import { type Enforcement, type EventType, eventTypes, type TranslatorService } from "@hookline/core"
import type { Agent } from "@hookline/standard"

/** What an agent declares, over all its hooks and for each. */
export interface Capabilities {
  readonly records: ReadonlyArray<EventType>
  readonly enforces: ReadonlyArray<Enforcement>
  readonly hooks: TranslatorService["hooks"]
  readonly testedVersion: string | undefined
  readonly gaps: ReadonlyArray<string>
}

const enforcements: ReadonlyArray<Enforcement> = ["deny", "ask", "allow", "rewrite", "context", "keep-working"]

export const capabilitiesOf = ({ translator: { hooks }, testedVersion, gaps = [] }: Agent): Capabilities => ({
  records: eventTypes.filter((type) => Object.values(hooks).some(({ records }) => records.includes(type))),
  enforces: enforcements.filter((ability) => Object.values(hooks).some(({ enforces }) => enforces.includes(ability))),
  hooks,
  testedVersion,
  gaps
})
