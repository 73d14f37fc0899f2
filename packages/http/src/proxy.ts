import * as Either from "effect/Either"

type Variables = Readonly<Record<string, string | undefined>>

/** Where to find the proxy for a request. */
export interface Proxies {
  /** Holds `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, or the same in lower case. */
  readonly env: Variables
  /** They were saved earlier, perhaps on another network. So a proxy that takes no connection is left out. */
  readonly areSaved?: boolean | undefined
  /** A PEM file of further authorities to trust. Node reads `NODE_EXTRA_CA_CERTS` only as it starts. */
  readonly authority?: string | undefined
}

/** A proxy, as one of the variables names it. */
export interface NamedProxy {
  readonly variable: string
  /** Without the login, so that it can be shown. */
  readonly url: URL
  readonly login: { readonly password: string; readonly base64: string } | undefined
}

/** The proxy variables that are set, by their upper-case names. As for curl, the lower-case one wins. */
export const proxyVariablesIn = (env: Variables): Variables =>
  Object.fromEntries(
    ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => {
      const value = env[name.toLowerCase()] || (env[name] ?? env[name.toLowerCase()])
      // cmd.exe keeps the quotes of `set NAME="value"`.
      return value === undefined ? [] : [[name, value.trim().replace(/^"(.*)"$/s, "$1")]]
    })
  )

/** A `%` that starts no escape stands for itself. */
const bytesOf = (text: string): Buffer =>
  Buffer.concat(text.split(/%([\da-f]{2})/i).map((part, index) => Buffer.from(part, index % 2 === 1 ? "hex" : "utf8")))

const loginOf = (text: string): NamedProxy["login"] => ({
  password: bytesOf(text.replace(/^[^:]*:?/, "")).toString(),
  base64: bytesOf(text.includes(":") ? text : `${text}:`).toString("base64")
})

/** The login is cut off first. `URL` would take part of a password with a `#` or `/` for the host, which messages show. */
export const parseProxy = (variable: string, value: string): Either.Either<NamedProxy, string> => {
  const [, scheme = "http", login, address = ""] = /^(?:([a-z][a-z\d]*):\/\/)?(?:(.*)@)?(.*)$/is.exec(value) ?? []
  const spelled = `${/^https$/i.test(scheme) ? "https" : "http"}://${address}`
  if (!URL.canParse(spelled) || /^[^/]*:\/\//.test(address))
    return Either.left(`${variable} is not a proxy's address. Write it as http://proxy.example.com:3128`)
  const url = new URL(new URL(spelled).origin)
  return /^https?$/i.test(scheme)
    ? Either.right({ variable, url, login: login ? loginOf(login) : undefined })
    : Either.left(`${variable} names the ${scheme} proxy ${url.host}, and only HTTP proxies are supported. Name one`)
}
