// `init` knows an entry by its command, and leaves the rest as the user has edited it. But a key beside the command, such
// as a `matcher` or `async`, can keep the agent from running the hook or from heeding it, and no test payload shows that.
import * as Effect from "effect/Effect"
import { isRecord, isString } from "effect/Predicate"
import { canonicalJson } from "../hash.ts"
import { Host } from "../host.ts"
import { type Fields, fieldsOf } from "../input/values.ts"
import { type Edit, type Finding, hookTimeoutSeconds, type InstallerService, type SettingsEntry } from "../installer.ts"
import { eventOfCommand, onlyRecords, ownerMark, waitsIn } from "./command.ts"
import { editsFor, type Installable, type InstallOptions, type Site } from "./installation.ts"
import { readToml } from "./toml-entries.ts"
import { valueAt } from "./toml-text.ts"

/** One of our commands, with the keys of its handler and of the group around that. */
interface Handler {
  readonly command: string
  readonly keys: Fields
}

const isGroupOfHandlers = (value: unknown): boolean => Array.isArray(value) && value.some(isRecord)

const handlersIn = (value: unknown, around: Fields = {}): ReadonlyArray<Handler> => {
  if (Array.isArray(value)) return value.flatMap((element) => handlersIn(element, around))
  const fields = Object.entries(fieldsOf(value))
  const keys = { ...around, ...Object.fromEntries(fields.filter(([, one]) => !isGroupOfHandlers(one))) }
  const texts = fields.map(([, one]) => [one].flat().filter(isString).join(" "))
  const [command] = texts.filter((text) => text.includes(ownerMark)).sort()
  return command
    ? [{ command, keys }]
    : fields.flatMap(([, one]) => (isGroupOfHandlers(one) ? handlersIn(one, keys) : []))
}

type Harmless = NonNullable<InstallerService["harmless"]>

/** Any other key is suspect, since each release of an agent may bring one. */
const isHarmless = (key: string, value: unknown, declared: Harmless): boolean => {
  const values = Object.hasOwn(declared, key) ? declared[key] : undefined
  return /^(name|description|[\W_]*comment|\/\/)$/.test(key) || values === "any" || values?.includes(value) === true
}

/** A key that spells out the default counts as one that is not there. */
const meaningOf = (key: string, value: unknown): string | undefined =>
  [undefined, null, "", key === "enabled"].includes(value as string) ? undefined : canonicalJson(value)

const changedKeys = (found: Handler, planned: Handler, harmless: Harmless): ReadonlyArray<string> => {
  const plannedSeconds = Object.values(waitsIn(planned.command))[0] ?? hookTimeoutSeconds
  return Object.keys({ ...planned.keys, ...found.keys }).flatMap((key) => {
    const [is, should] = [found.keys[key], planned.keys[key]]
    // A timeout is the user's to adjust, down to a second. Some agents count in milliseconds.
    const isChanged = /^timeout/.test(key)
      ? Number(is) < Number(should) / plannedSeconds
      : !isHarmless(key, is, harmless) && meaningOf(key, is) !== meaningOf(key, should)
    if (!isChanged) return []
    return is === undefined ? `no "${key}"` : `${JSON.stringify(key)}: ${canonicalJson(is).slice(0, 100)}`
  })
}

/** By command, how the entries in some settings differ from those that were planned. */
const alterationsIn = (settings: unknown, entries: ReadonlyArray<SettingsEntry>, harmless: Harmless = {}) =>
  entries.flatMap(({ at, value }) =>
    handlersIn(value).flatMap((planned) => {
      const copies = handlersIn(valueAt(settings, at)).filter(({ command }) => command === planned.command)
      const [keys = []] = copies.map((copy) => changedKeys(copy, planned, harmless)).sort((a, b) => a.length - b.length)
      return keys.length > 0 ? { command: planned.command, keys } : []
    })
  )

const settingsOf = ({ file: { path, format } }: Edit) =>
  Effect.flatMap(Host, (host) => (format === "toml" ? readToml(host, path) : host.readJson(path)))

/** A finding for each hook of ours that has been given other keys. It is a problem where the hook may have to stop a call. */
export const checkAlterations = (
  agent: Installable,
  site: Site & InstallOptions
): Effect.Effect<ReadonlyArray<Finding>, never, Host> =>
  Effect.gen(function* () {
    const edits = yield* Effect.orElseSucceed(editsFor(agent, site), () => [])
    const findings: Array<Finding> = []
    for (const edit of edits) {
      if (!("entries" in edit)) continue
      for (const { command, keys } of alterationsIn(yield* settingsOf(edit), edit.entries, agent.installer.harmless)) {
        const event = eventOfCommand(command) ?? ""
        const guards = !onlyRecords(command) && agent.translator.hooks[event]?.enforces.includes("deny")
        findings.push({
          level: guards ? "problem" : "note",
          message: `hookline's ${event} hook in ${edit.file.path} has ${keys.join(" and ")}, so it may not ${guards ? "stop what a rule denies" : "record everything"}.`,
          fix: "Undo that edit, or delete the hook and run `hookline init` again. Give a hook of your own an entry of its own."
        })
      }
    }
    return findings
  })
