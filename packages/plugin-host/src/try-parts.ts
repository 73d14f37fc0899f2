// Puts each part of a new plugin to work once, so that a mistake shows when it is added and not in an agent's hook.
import { isAbsolute } from "node:path"
import {
  describeTool,
  type Envelope,
  type Event,
  type ExampleCall,
  eventTypes,
  type History,
  Host,
  type InstallerService,
  type LoadedPlugin,
  messageOf,
  type Place,
  type PluginContext,
  type SettingsFile,
  type TranslatorService
} from "@hookline/core"
import { toEvent } from "@hookline/core/adapter"
import { commandsOfEdit, hookCommand, ownerMark } from "@hookline/core/install"
import { suggest } from "@hookline/core/support"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { isString } from "effect/Predicate"
import * as Stream from "effect/Stream"

const cwd = "/home/dev/shop"
const calls: ReadonlyArray<ExampleCall> = [
  { kind: "shell", command: "ls", cwd },
  { kind: "read", path: `${cwd}/README.md`, cwd },
  { kind: "edit", path: `${cwd}/README.md`, cwd }
]
const enforcements = ["deny", "ask", "ask-later", "allow", "context", "rewrite", "keep-working"]

const demand = (isSo: unknown, otherwise: string): void => {
  if (!isSo) throw new Error(otherwise)
}

const demandKnown = (what: string, given: unknown, known: ReadonlyArray<string>): void => {
  if (!Array.isArray(given)) throw new Error(`\`${what}\` must be a list`)
  for (const name of given) demand(known.includes(name), `\`${what}\` has "${name}". ${suggest(String(name), known)}`)
}

const tryCall = (translator: TranslatorService, call: ExampleCall): void => {
  const { agent, hooks, neutral } = translator
  const { event, payload } = translator.example(call)
  demand(Object.hasOwn(hooks, event), `\`example\` names the hook "${event}", which is not among \`hooks\``)
  const envelope: Envelope = { agent, event, payload, env: {}, receipt: "trial", receivedAt: new Date().toISOString() }
  const about = `the \`example\` of a ${call.kind} call`
  const events = Either.getOrThrowWith(translator.translate(envelope), ({ reason }) => new Error(`${about} ${reason}`))
  const tool = events.find((one) => one.tool)?.tool
  demand(tool, `${about} gives no event with a \`tool\``)
  if (call.kind === "shell")
    demand(tool?.kind === "shell" && tool.command === call.command, `${about} gives no shell tool with its command`)
  if (call.kind === "edit") demand(tool?.paths?.includes(call.path), `${about} gives no tool with its path`)
  if (!hooks[event]?.enforces.includes("deny")) return
  const { reply } = translator.reply(envelope, { action: "deny", reason: "No." })
  const isReply = isString(reply?.stdout) && isString(reply.stderr) && Number.isInteger(reply.exitCode)
  demand(isReply, `\`render\` must return { stdout, stderr, exitCode }, not ${JSON.stringify(reply)}`)
  demand(reply.exitCode !== 0 || reply.stdout !== neutral, "`render` answers a denial with the neutral reply")
}

const tryTranslator = (translator: TranslatorService) =>
  Effect.sync(() => {
    const hooks = Object.entries(translator.hooks)
    demand(hooks.length > 0, "`hooks` is empty")
    for (const [name, { records, enforces }] of hooks) {
      demandKnown(`hooks.${name}.records`, records, eventTypes)
      demandKnown(`hooks.${name}.enforces`, enforces, enforcements)
    }
    if (hooks.some(([, { records }]) => records.includes("tool.requested")))
      for (const call of calls) tryCall(translator, call)
  })

const isFile = (file: SettingsFile | undefined): boolean =>
  isString(file?.path) && isAbsolute(file.path) && ["json", "jsonc", "toml", "owned"].includes(file.format)

const tryPlace = (installer: InstallerService, { agent, neutral }: TranslatorService, place: Place) =>
  Effect.gen(function* () {
    const files = yield* installer.files(place)
    const fileForm = '{ path, format }, with an absolute path and the format "json", "jsonc", "toml" or "owned"'
    demand(Array.isArray(files) && files.every(isFile), `\`files\` must return a list of ${fileForm}`)
    // An agent need not have settings in every scope.
    if (files.length === 0) return 0
    const command = (event: string) =>
      hookCommand({ launcher: `${cwd}/launcher.sh` }, { agent, neutral, event, scope: place.scope })
    const edits = yield* installer.plan({ ...place, command, options: {} })
    demand(Array.isArray(edits), "`plan` must return a list of edits")
    for (const edit of edits) {
      demand(isFile(edit?.file), `each edit of \`plan\` needs a \`file\` of ${fileForm}`)
      const isFilled =
        "content" in edit
          ? isString(edit.content)
          : Array.isArray(edit.entries) && edit.entries.every((entry) => Array.isArray(entry?.at) && entry.value)
      demand(isFilled, "each edit of `plan` needs `content` as text, or `entries` as a list of { at: [keys], value }")
      const { path } = edit.file
      demand(
        files.some((file) => file.path === path),
        `\`plan\` edits ${path}, which \`files\` does not list, so its hooks could not be found again`
      )
      const written = JSON.stringify(edit)
      demand(
        "content" in edit || !/"argv":\[.*\],"text":"\/bin\/sh/.test(written),
        "`plan` installs the whole of `request.command(hook)`. Give its `text`, or its `argv`"
      )
      demand(
        !written.includes(ownerMark) || (yield* commandsOfEdit(edit)).length > 0,
        `the commands that \`plan\` puts into ${path} could not be found again. Keep each whole, and in an owned file write it with JSON.stringify`
      )
    }
    demand(
      edits.length === 0 || JSON.stringify(edits).includes(ownerMark),
      "`plan` installs no `request.command(hook).text`"
    )
    return edits.length
  })

const tryInstaller = (installer: InstallerService, translator: TranslatorService | undefined) =>
  Effect.gen(function* () {
    if (!translator) return yield* Effect.fail("there is no translator to read the hooks that it installs")
    const host = yield* Host
    const found: unknown = yield* installer.detect
    demand(typeof found === "boolean", `\`detect\` must return true or false, not ${JSON.stringify(found)}`)
    installer.protects?.(host)
    const project = host.path.join(host.home, "project")
    const edits = yield* Effect.forEach(["user", "project"] as const, (scope) =>
      tryPlace(installer, translator, { scope, project })
    )
    demand(edits.some(Boolean), "`plan` installs nothing")
  })

/** One file that can be read is enough, since others may be damaged. */
const tryHistory = (history: History) =>
  Effect.gen(function* () {
    const units = (yield* Effect.forEach(yield* history.roots, history.find)).flat().slice(-3)
    if (units.length > 0) yield* Effect.firstSuccessOf(units.map((unit) => Stream.runDrain(history.read(unit))))
  })

/** What is wrong with each part. `complaints` gives, and forgets, what the plugin's containment has noticed. */
export const tryParts = (
  { translator, installer, source }: LoadedPlugin,
  complaints: () => ReadonlyArray<string>
): Effect.Effect<ReadonlyArray<string>, never, PluginContext> => {
  const trials: Record<string, Effect.Effect<unknown, unknown, PluginContext> | undefined> = {
    translator: translator && tryTranslator(translator),
    installer: installer && tryInstaller(installer, translator),
    history: source?.history && tryHistory(source.history)
  }
  return Effect.forEach(Object.entries(trials), ([part, trial = Effect.void]) =>
    Effect.matchCause(trial, { onSuccess: () => undefined, onFailure: (cause) => messageOf(Cause.squash(cause)) }).pipe(
      // A complaint is the cause, and what follows from its fallback only a symptom.
      Effect.map((failure) => complaints()[0] ?? failure),
      Effect.map((why) => (why === undefined ? [] : [`its ${part}: ${why}`]))
    )
  ).pipe(Effect.map((problems) => problems.flat()))
}

/** A harmless call to put to a new guard. */
export const trialCall = (): Event =>
  toEvent(
    {
      type: "tool.requested",
      cwd,
      tool: describeTool({ name: "shell", kind: "shell", input: { command: "ls" }, cwd })
    },
    { agent: "example", via: "hook", receivedAt: new Date().toISOString(), identity: "trial" }
  )
