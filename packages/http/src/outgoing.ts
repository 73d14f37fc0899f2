import type { Proxies } from "./proxy.ts"

/** A request, but for its address. */
export interface Outgoing {
  readonly method?: string | undefined
  readonly headers?: Readonly<Record<string, string>> | undefined
  readonly body?: string | Uint8Array | undefined
  /** For the whole exchange, the reply's body included. There is none by default. */
  readonly timeoutMs?: number | undefined
  /** The paths of PEM files, for the receiver and not for a proxy. */
  readonly tls?: Readonly<Partial<Record<"ca" | "key" | "cert", string | undefined>>> | undefined
  /** The default is this process's variables. */
  readonly proxies?: Proxies | undefined
}
