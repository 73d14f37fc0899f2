export { HttpError } from "./error.ts"
export { type Proxies, proxyVariablesIn } from "./proxy.ts"
export * from "./request.ts"
