import { existsSync, readFileSync } from "node:fs"
import type { FileSystem } from "@effect/platform/FileSystem"
import { FileError } from "@hookline/core"
import { redactText } from "@hookline/core/redact"
import { decodeText, readOptional, readYaml, unlessThrown, yamlFiles } from "@hookline/core/support"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { retentionFault } from "./age.ts"
import { Home } from "./home.ts"
import { trackingFault } from "./track-tools.ts"

const Rate = Schema.NonNegative

const PluginEntry = Schema.Struct({
  /** A path, or the name of a package that `hookline plugins add` has installed. */
  use: Schema.NonEmptyString,
  options: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.Unknown }))
})

/** An outside plugin, with the options that it is given. */
export type PluginEntry = typeof PluginEntry.Type

/** `config.yaml`. */
const SettingsFile = Schema.Struct({
  track_tools: Schema.optional(Schema.Array(Schema.String).pipe(Schema.filter(trackingFault))),
  capture: Schema.optional(Schema.Literal("full", "metadata")),
  retention: Schema.optional(Schema.String.pipe(Schema.filter((text) => retentionFault(text)?.replace(/\.$/, "")))),
  /** Whether a hooked session's own history is imported as it works. */
  follow_history: Schema.optional(Schema.Boolean),
  /** Where to tell the user that an agent waits, has finished or was denied. */
  notify: Schema.optional(
    Schema.Struct({
      on: Schema.optional(Schema.Array(Schema.Literal("waiting", "finished", "denied"))),
      desktop: Schema.optional(Schema.Boolean),
      webhook: Schema.optional(Schema.String),
      content: Schema.optional(Schema.Boolean),
      allow_http: Schema.optional(Schema.Boolean)
    })
  ),
  plugins: Schema.optional(Schema.Array(Schema.Union(Schema.NonEmptyString, PluginEntry))),
  /** By model, in dollars for a million tokens. */
  prices: Schema.optional(
    Schema.Record({
      key: Schema.String,
      value: Schema.Struct({
        input: Rate,
        output: Rate,
        cache_read: Schema.optional(Rate),
        cache_write: Schema.optional(Rate),
        cache_write_1h: Schema.optional(Rate)
      })
    })
  ),
  /** The team's relay. */
  forward: Schema.optional(
    Schema.Struct({
      url: Schema.optional(Schema.String),
      token: Schema.optional(Schema.String),
      content: Schema.optional(Schema.Literal(true, false, "denied")),
      allow_http: Schema.optional(Schema.Boolean)
    })
  ),
  /** An OpenTelemetry collector. `enabled` leaves the endpoint to the standard variables. */
  otlp: Schema.optional(
    Schema.Struct({
      endpoint: Schema.optional(Schema.String),
      enabled: Schema.optional(Schema.Boolean),
      content: Schema.optional(Schema.Boolean),
      headers: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.String })),
      allow_http: Schema.optional(Schema.Boolean)
    })
  )
})

/** What `config.yaml` says. */
export type SettingValues = typeof SettingsFile.Type

/** What holds where the file says nothing. */
export const defaultSettings: Required<SettingValues> = {
  track_tools: [],
  capture: "full",
  retention: "off",
  follow_history: true,
  notify: {},
  plugins: [],
  prices: {},
  forward: {},
  otlp: {}
}

/** Text that may be a token, or a URL with a password, in a message that quotes what was found in the wrong place. */
const withoutValues = (message: string): string =>
  redactText(message.replace(/(?<=^"(?:forward|otlp|notify|headers|options)" is )".*",/s, "one value,"))

const parseAs = <A, I>(schema: Schema.Schema<A, I>, path: string, text: string): Effect.Effect<A, FileError> =>
  Effect.mapError(Effect.flatten(readYaml(text, schema)), ([problem]) => {
    const reason = `has a problem on line ${problem?.line}: ${withoutValues(problem?.message ?? "").replace(/\.$/, "")}`
    return new FileError({ path, reason, fix: problem?.suggestion })
  })

/** The settings in a text, or an error that names the line. */
export const parseSettings = (path: string, text: string): Effect.Effect<SettingValues, FileError> =>
  parseAs(SettingsFile, path, text)

/** With both spellings, either may be the one that asks for less to be recorded. */
export const settingsFile: Effect.Effect<string, FileError, Home> = Effect.flatMap(Home, ({ config }) => {
  const [path, other] = yamlFiles(config)
  const fix = "Move the settings into one of them, and delete the other."
  return other ? new FileError({ path, reason: `and ${other} both exist`, fix }) : Effect.succeed(path)
})

const readSettings: Reading<SettingValues> = Effect.gen(function* () {
  const config = yield* settingsFile
  const bytes = yield* readOptional(config)
  return bytes ? yield* parseSettings(config, decodeText(bytes)) : {}
})

type Listed = ReadonlyArray<string | PluginEntry>

const pluginsIn = (config: string): Effect.Effect<Listed, FileError, FileSystem> =>
  Effect.gen(function* () {
    // Every cold decision comes this way, and most need neither an asynchronous read nor the parser.
    const seen = Either.try(() => (existsSync(config) ? decodeText(readFileSync(config)) : ""))
    if (Either.isRight(seen) && !/plugins/i.test(seen.right)) return []
    const text = decodeText((yield* readOptional(config)) ?? new Uint8Array())
    const Lenient = Schema.Struct(
      { plugins: SettingsFile.fields.plugins },
      { key: Schema.String, value: Schema.Unknown }
    )
    return (yield* parseAs(Lenient, config, text)).plugins ?? []
  })

/** Whether the settings may ask for notices. It spares a hook the parser. */
export const mayNotify: Effect.Effect<boolean, never, Home> = Effect.map(Home, ({ config }) =>
  /notify/i.test(unlessThrown(() => decodeText(readFileSync(config))) ?? "")
)

type Reading<A> = Effect.Effect<A, FileError, FileSystem | Home>

/** Where the settings come from. */
export interface SettingsService {
  readonly all: Reading<SettingValues>
  readonly plugins: Reading<Listed>
}

/** The settings. Unless others are provided, they are the home's file as it is each time that they are asked for. */
export class Settings extends Context.Reference<Settings>()("@hookline/home/Settings", {
  defaultValue: (): SettingsService => ({
    all: readSettings,
    plugins: Home.pipe(
      Effect.flatMap(({ config }) => Effect.forEach(yamlFiles(config), pluginsIn)),
      Effect.map((lists) => lists.flat())
    )
  })
}) {
  /** These settings, whatever the home's file says. */
  static readonly fixed = (values: SettingValues): Layer.Layer<never> =>
    Layer.succeed(Settings, { all: Effect.succeed(values), plugins: Effect.succeed(values.plugins ?? []) })
}

/** The settings now. A broken file is an error, never the defaults: it may have asked for less to be recorded. */
export const loadSettings: Reading<SettingValues> = Effect.flatMap(Settings, ({ all }) => all)

/** The `plugins` setting alone, so that neither a mistake in another nor a second file switches a guard off. */
export const pluginEntries: Reading<ReadonlyArray<PluginEntry>> = Effect.flatMap(Settings, ({ plugins }) =>
  Effect.map(plugins, (listed) => listed.map((entry) => (typeof entry === "string" ? { use: entry } : entry)))
)
