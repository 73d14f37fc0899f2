import { isLoopback } from "@hookline/core/support"
import { type Proxies, userAgent } from "@hookline/http"
import * as Either from "effect/Either"

/** What to export, and where. Each beats its standard variable. */
export interface OtlpOptions {
  /** A collector's base URL, to which `v1/traces` is added. */
  readonly endpoint?: string | undefined
  /** Also send prompts, messages, and tools' arguments, results and errors. */
  readonly content?: boolean | undefined
  readonly headers?: Readonly<Record<string, string>> | undefined
  /** Lets headers, which tend to hold a key, travel over plain HTTP beyond loopback. */
  readonly allowHttp?: boolean | undefined
  /** Where the `OTEL_*` variables are read. The default is this process's environment. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined
  /** The default is this process's variables. */
  readonly proxies?: Proxies | undefined
}

export interface OtlpConfig {
  readonly url: URL
  readonly headers: Readonly<Record<string, string>>
  readonly userAgent: string
  readonly isJson: boolean
  readonly isGzipped: boolean
  readonly timeoutMs: number
  readonly batchSize: number
  readonly longestValue: number
  readonly content: boolean
  readonly resource: Readonly<Record<string, string>>
  /** The paths of PEM files. */
  readonly tls: Readonly<Record<"ca" | "key" | "cert", string | undefined>>
  readonly proxies: Proxies | undefined
}

const decoded = (text: string): string =>
  Either.getOrElse(
    Either.try(() => decodeURIComponent(text)),
    () => text
  ).trim()

const pairsIn = (list = ""): Readonly<Record<string, string>> =>
  Object.fromEntries(
    Array.from(list.matchAll(/(?<![^,=])([^,=]+)=([^,]*)/g), ([, key = "", value = ""]) => [
      decoded(key),
      decoded(value)
    ])
  )

const positive = (text: string | undefined, otherwise: number): number =>
  Number(text) >= 1 ? Math.floor(Number(text)) : otherwise

/** The value of a variable that is one of some words. Case and surrounding space do not matter. */
const wordIn = (text = ""): string => text.trim().toLowerCase()

/** The name under which one of the exporter's variables is set. The one for traces wins. */
const nameOf = (ending: string, env: NonNullable<OtlpOptions["env"]>): string =>
  `OTEL_EXPORTER_OTLP_${env[`OTEL_EXPORTER_OTLP_TRACES_${ending}`]?.trim() ? "TRACES_" : ""}${ending}`

/** The specification has a user's own product go before the exporter's. */
const withUserAgentApart = (headers: OtlpConfig["headers"]): Pick<OtlpConfig, "headers" | "userAgent"> => {
  const isAgent = ([name]: readonly [string, string]) => wordIn(name) === "user-agent"
  const [, own = ""] = Object.entries(headers).findLast(isAgent) ?? []
  return {
    headers: Object.fromEntries(Object.entries(headers).filter((header) => !isAgent(header))),
    userAgent: `${own} ${userAgent} (OTLP exporter; JavaScript)`.trim()
  }
}

/** Whether the standard variables switch exporting off. They never switch it on, since they may be the agent's own. */
export const isSwitchedOff = ({ env = process.env }: OtlpOptions): boolean =>
  wordIn(env.OTEL_SDK_DISABLED) === "true" || wordIn(env.OTEL_TRACES_EXPORTER) === "none"

/** Where the spans go. */
export const tracesUrl = ({ endpoint, env = process.env }: OtlpOptions): string => {
  const below = (base: string) => `${base.replace(/(\/v1\/traces|(?<!\/))\/*$/, "")}/v1/traces`
  return endpoint
    ? below(endpoint)
    : env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT || below(env.OTEL_EXPORTER_OTLP_ENDPOINT || "http://localhost:4318")
}

/** Whether the exporter's variables describe another collector than `endpoint`, such as the agent's own. */
export const isForAnother = ({ endpoint, env = process.env }: OtlpOptions): boolean => {
  if (!endpoint) return false
  const originOf = (url: string) => (URL.canParse(url) ? new URL(url).origin : url)
  const named = ["TRACES_", "", "LOGS_", "METRICS_"]
    .map((signal) => env[`OTEL_EXPORTER_OTLP_${signal}ENDPOINT`])
    .find(Boolean)
  const protocol = wordIn(env[nameOf("PROTOCOL", env)])
  return protocol === "grpc" || (named !== undefined && originOf(named) !== originOf(endpoint))
}

/** A sentence for each variable whose value is not understood. The specification has those ignored, with a warning. */
export const ignoredVariables = (options: OtlpOptions): ReadonlyArray<string> => {
  const { env = process.env } = options
  const fault = (name: string, wanted: string, fits: (word: string) => boolean) =>
    wordIn(env[name]) && !fits(wordIn(env[name])) ? `${name} is ignored, since it is not ${wanted}.` : []
  const oneOf = (name: string, ...words: ReadonlyArray<string>) =>
    fault(name, words.join(" or "), (word) => words.includes(word))
  const number = (name: string) => fault(name, "a positive number", (word) => Number(word) >= 1)
  return [
    oneOf("OTEL_SDK_DISABLED", "true", "false"),
    fault(
      "OTEL_TRACES_EXPORTER",
      "otlp or none",
      (word) => word === "none" || word.split(",").map(wordIn).includes("otlp")
    ),
    number("OTEL_BSP_MAX_EXPORT_BATCH_SIZE"),
    number("OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT"),
    ...(isForAnother(options)
      ? []
      : [oneOf(nameOf("COMPRESSION", env), "gzip", "none"), number(nameOf("TIMEOUT", env))])
  ].flat()
}

/** The options completed from the standard variables, or what is wrong with them. No value is quoted. */
export const resolveConfig = (options: OtlpOptions): Either.Either<OtlpConfig, string> => {
  const { env = process.env } = options
  const exporter = (ending: string) => (isForAnother(options) ? undefined : env[nameOf(ending, env)] || undefined)
  const address = tracesUrl(options)
  if (!/^https?:\/\//.test(address) || !URL.canParse(address))
    return Either.left("The OTLP endpoint must be an http or https URL.")
  const url = new URL(address)
  const protocol = wordIn(exporter("PROTOCOL")) || "http/protobuf"
  if (protocol !== "http/protobuf" && protocol !== "http/json")
    return Either.left(`${nameOf("PROTOCOL", env)} must be http/protobuf or http/json: gRPC is not spoken.`)
  const { headers, userAgent } = withUserAgentApart({ ...pairsIn(exporter("HEADERS")), ...options.headers })
  const hasSecrets = Object.keys(headers).length > 0 || url.username + url.password !== ""
  if (hasSecrets && url.protocol === "http:" && !isLoopback(url.hostname) && !options.allowHttp)
    return Either.left(`Headers are not sent to ${url.host} over plain HTTP. Use https, or set otlp.allow_http.`)
  const resource = pairsIn(env.OTEL_RESOURCE_ATTRIBUTES)
  return Either.right({
    url,
    headers,
    userAgent,
    isJson: protocol === "http/json",
    isGzipped: wordIn(exporter("COMPRESSION")) === "gzip",
    // A timer that is set for longer fires at once.
    timeoutMs: Math.min(positive(exporter("TIMEOUT"), 10_000), 2 ** 31 - 1),
    batchSize: positive(env.OTEL_BSP_MAX_EXPORT_BATCH_SIZE, 512),
    longestValue: positive(env.OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT, Number.POSITIVE_INFINITY),
    content: options.content === true,
    resource: { ...resource, "service.name": env.OTEL_SERVICE_NAME || resource["service.name"] || "hookline" },
    tls: { ca: exporter("CERTIFICATE"), key: exporter("CLIENT_KEY"), cert: exporter("CLIENT_CERTIFICATE") },
    proxies: options.proxies
  })
}
