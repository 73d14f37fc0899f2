import { resolve } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import { FileError, Host } from "@hookline/core"
import { decodeText, hashText, readOptional, removeFile, writeAtomically } from "@hookline/core/support"
import { Home, loadSettings, type SettingValues } from "@hookline/home"
import { type Proxies, proxyVariablesIn } from "@hookline/http"
import { ignoredVariables, isForAnother, tracesUrl } from "@hookline/sink-otlp"
import * as Effect from "effect/Effect"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"

/** Variables by name. */
export type Variables = Readonly<Record<string, string | undefined>>

type Reading<A> = Effect.Effect<A, FileError, FileSystem | Home | Host>

/** Variables that belong to one address, and so are used together or not at all. */
interface Group {
  /** Its variables among those of a process. */
  readonly pick: (env: Variables, settings: SettingValues) => Variables
  readonly address: (env: Variables, settings: SettingValues) => string | undefined
}

const namesFile =
  /^(NODE_EXTRA_CA_CERTS|PG(SSL(CERT|KEY|ROOTCERT|CRL|CRLDIR)|PASSFILE)|OTEL_\w+_(CERTIFICATE|CLIENT_KEY))$/

/** Files are named in full, since a drain starts in another folder. `system` is libpq's word for the public authorities. */
const named = (env: Variables, pattern: RegExp): Variables =>
  Record.map(
    Record.filter(env, (value, name) => value !== undefined && pattern.test(name)),
    (value, name) => (value && value !== "system" && namesFile.test(name) ? resolve(value) : value)
  )

/** A URL in the one form in which it is compared. */
export const addressOf = (url: string | undefined): string | undefined =>
  (url && URL.canParse(url.trim()) ? new URL(url.trim()).href.replace(/(?<!\/)\/+$/, "") : url) || undefined

/** Whether the settings ask for traces. The variables never do, since they may be meant for the agent. */
export const isExporting = ({ otlp = {} }: SettingValues): boolean => otlp.enabled ?? otlp.endpoint !== undefined

const groups = {
  database: {
    // Without the URL, any PG* are those of the user's own work.
    pick: (env) => (env.HOOKLINE_DATABASE_URL === undefined ? {} : named(env, /^(HOOKLINE_DATABASE_URL$|PG[A-Z])/)),
    address: (env) => env.HOOKLINE_DATABASE_URL
  },
  relay: {
    pick: (env) => named(env, /^HOOKLINE_FORWARD_(URL|TOKEN)$/),
    address: (env, { forward }) => addressOf(env.HOOKLINE_FORWARD_URL || forward?.url)
  },
  collector: {
    pick: (env, settings) => ({
      ...named(env, /^OTEL_(SERVICE_NAME|RESOURCE_ATTRIBUTES|BSP_MAX_EXPORT_BATCH_SIZE|ATTRIBUTE_VALUE_LENGTH_LIMIT)$/),
      ...(!isForAnother({ endpoint: settings.otlp?.endpoint, env }) &&
        named(env, /^OTEL_EXPORTER_OTLP_(?!LOGS|METRICS)/))
    }),
    address: (env, settings) =>
      isExporting(settings) ? tracesUrl({ endpoint: settings.otlp?.endpoint, env }) : undefined
  },
  proxy: {
    pick: proxyVariablesIn,
    address: ({ HTTPS_PROXY = "", HTTP_PROXY = "" }) => `${HTTPS_PROXY} ${HTTP_PROXY}`.trim() || undefined
  },
  certificates: { pick: (env) => named(env, /^NODE_EXTRA_CA_CERTS$/), address: () => "any" }
} satisfies Record<string, Group>

type GroupName = keyof typeof groups

const SavedFile = Schema.parseJson(
  Schema.Struct({
    hookline: Schema.Record({
      key: Schema.String,
      value: Schema.Struct({
        /** A hash of the address that the settings alone gave. Once they give another, the variables lapse. */
        setting: Schema.String,
        variables: Schema.Record({ key: Schema.String, value: Schema.String })
      })
    })
  }),
  { space: 2 }
)

type Saved = (typeof SavedFile.Type)["hookline"]

const readSaved: Reading<Saved> = Effect.gen(function* () {
  const { variables: path } = yield* Home
  const bytes = yield* readOptional(path)
  if (!bytes) return {}
  const fix = "Move it away, and run `hookline init` with your variables set."
  return yield* Effect.mapBoth(Schema.decode(SavedFile)(decodeText(bytes)), {
    onSuccess: ({ hookline }) => hookline,
    onFailure: () => new FileError({ path, reason: "is not as `hookline init` writes it", fix })
  })
})

const settingOf = (name: GroupName, settings: SettingValues): string =>
  hashText(groups[name].address({}, settings) ?? "")

/** A process's own variables beat the saved ones, and where they name another address, replace them all. */
const inForce = (name: GroupName, saved: Saved, env: Variables, settings: SettingValues): Variables => {
  const { pick, address }: Group = groups[name]
  const [own, kept] = [pick(env, settings), saved[name]]
  if (!kept || kept.setting !== settingOf(name, settings)) return own
  const both = { ...kept.variables, ...own }
  return address(both, settings) === address(kept.variables, settings) ? both : own
}

/** The variables of one kind that hold for this process: its own, and those that `init` saved. */
export const variablesFor = (name: GroupName, settings: SettingValues = {}): Reading<Variables> =>
  Effect.zipWith(readSaved, Host, (saved, { env }) => inForce(name, saved, env, settings))

/** The same as a hook sees them whose agent passes none on. */
export const savedVariablesFor = (name: GroupName, settings: SettingValues = {}): Reading<Variables> =>
  Effect.map(readSaved, (saved) => inForce(name, saved, {}, settings))

/** A sentence for each of the collector's variables that is not understood, if the settings ask for traces. */
export const ignoredForCollector: Reading<ReadonlyArray<string>> = Effect.gen(function* () {
  const settings = yield* loadSettings
  if (!isExporting(settings)) return []
  const switches = named((yield* Host).env, /^OTEL_(SDK_DISABLED|TRACES_EXPORTER)$/)
  const env = { ...(yield* variablesFor("collector", settings)), ...switches }
  return ignoredVariables({ endpoint: settings.otlp?.endpoint, env })
})

/** The proxies for this process's requests, and the saved authority if it was started without one. */
export const proxiesInForce: Reading<Proxies> = Effect.map(
  Effect.all([variablesFor("proxy"), variablesFor("certificates"), Host]),
  ([env, { NODE_EXTRA_CA_CERTS: saved }, host]) => ({
    env,
    areSaved: groups.proxy.address(proxyVariablesIn(host.env)) === undefined,
    authority: host.env.NODE_EXTRA_CA_CERTS ? undefined : saved
  })
)

const toSave = (saved: Saved, env: Variables, settings: SettingValues): Saved => {
  const all = Record.filter(
    Record.map(groups, ({ address }: Group, name) => {
      const variables = Record.filter(inForce(name, saved, env, settings), (value): value is string => Boolean(value))
      return { setting: settingOf(name, settings), variables: address(variables, settings) ? variables : {} }
    }),
    ({ variables }) => Object.keys(variables).length > 0
  )
  const isLocal =
    !all.database && !all.relay && !settings.forward?.url && !isExporting(settings) && !settings.notify?.webhook
  return isLocal ? {} : all
}

const variablesIn = (saved: Saved): Variables =>
  Object.assign({}, ...Object.values(saved).map(({ variables }) => variables))

/** The names of this process's variables that hooks would need, and that are not saved. */
export const unsavedVariables: Reading<ReadonlyArray<string>> = Effect.map(
  Effect.all([readSaved, Host, loadSettings]),
  ([saved, { env }, settings]) => {
    const kept = variablesIn(toSave(saved, {}, settings))
    return Object.keys(Record.filter(variablesIn(toSave(saved, env, settings)), (value, name) => value !== kept[name]))
  }
)

/** Saves the variables in force, privately, and gives their names. One that is set to nothing is forgotten. */
export const saveVariables: Reading<ReadonlyArray<string>> = Effect.gen(function* () {
  const { variables: path } = yield* Home
  const hookline = toSave(yield* readSaved, (yield* Host).env, yield* loadSettings)
  const names = Object.keys(variablesIn(hookline))
  yield* names.length > 0 ? writeAtomically(path, Schema.encodeSync(SavedFile)({ hookline }), 0o600) : removeFile(path)
  return names
})
