import type { HostService } from "@hookline/core"

/**
 * Stands for a service until more is asked of it than is `known`. The hook's bundle has each agent's services so, and
 * makes a constant when it is first read: `read` is therefore what builds the service.
 */
export const deferred = <Service extends object>(read: () => Service, known: Partial<Service>): Partial<Service> =>
  new Proxy(known, {
    get: (_, key) => Reflect.get(key in known || typeof key === "symbol" ? known : read(), key),
    has: (_, key) => typeof key !== "symbol" && key in read(),
    ownKeys: () => Reflect.ownKeys(read()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(read(), key)
  })

/** What an installer protects on a machine with none of the variables that it reads. `~` stands for the home folder. */
interface Usual {
  readonly variables: ReadonlyArray<string>
  readonly globs: Partial<Record<NodeJS.Platform, ReadonlyArray<string>>>
}

/** An installer's `protects`, which every edit asks of every agent. Only an unusual machine needs the installer for it. */
export const protecting =
  (read: () => { readonly protects?: (host: HostService) => ReadonlyArray<string> }, { variables, globs }: Usual) =>
  (host: HostService): ReadonlyArray<string> => {
    const usual = variables.some((name) => host.env[name] !== undefined) ? undefined : globs[host.platform]
    return (
      usual?.map((glob) => (glob.startsWith("~/") ? host.path.join(host.home, glob.slice(2)) : glob)) ??
      read().protects?.(host) ??
      []
    )
  }
