import * as Flag from "@effect/cli/Options"
import * as Option from "effect/Option"
import { defaultPort, limits, type RelayOptions } from "./options.ts"

const describe = <A>(flag: Flag.Options<A>, value: string, description: string): Flag.Options<A> =>
  flag.pipe(Flag.withPseudoName(value), Flag.withDescription(description))

const optional = <A>(flag: Flag.Options<A>, value: string, description: string): Flag.Options<A | undefined> =>
  Flag.map(Flag.optional(describe(flag, value, description)), Option.getOrUndefined)

const between = (name: string, least: number, most: number): Flag.Options<number> =>
  Flag.filterMap(
    Flag.integer(name),
    Option.liftPredicate((value) => value >= least && value <= most),
    `--${name} takes a number from ${least} to ${most}`
  )

/** The command line of both `hookline relay` and `hookline-relay`. */
export const relayFlags: {
  readonly [Name in Exclude<
    keyof RelayOptions,
    "version" | "personal" | "reader" | "decider" | "doctor"
  >]: Flag.Options<RelayOptions[Name]>
} = {
  host: optional(Flag.text("host"), "ADDRESS", "Listen here, not on 127.0.0.1"),
  port: optional(between("port", 0, 65_535), "N", `The default is ${defaultPort}; 0 picks a free one`),
  allowedHosts: Flag.repeated(describe(Flag.text("allow-host"), "NAME", "Also answer to this name, as behind a proxy")),
  allowedFolders: Flag.repeated(describe(Flag.text("allow-dir"), "DIR", "Also let chats work in this folder")),
  chat: Flag.withDescription(Flag.boolean("chat"), "Keep chat on although other machines can reach the relay"),
  policy: optional(Flag.text("policy"), "FILE", "The team's policy, if not the home's policy.yaml"),
  maxPending: optional(
    between("max-pending", 1, 100_000),
    "N",
    `Writers that may wait for each token; the default is ${limits.pendingWrites}`
  )
}
