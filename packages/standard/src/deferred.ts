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
