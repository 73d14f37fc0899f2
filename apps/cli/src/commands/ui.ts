import { Follower, importHistory, withRecord } from "@hookline/record"
import { relayFlags } from "@hookline/relay/flags"
import * as Effect from "effect/Effect"
import { openInBrowser } from "../browser.ts"
import { asRelay, follower } from "../bundle.ts"
import { type CliCommand, defineCommand } from "../command.ts"
import { flag } from "../flags.ts"
import { print, say } from "../output/print.ts"
import { loadRelay, untilStopped } from "../serving.ts"

export const ui: CliCommand = defineCommand(
  {
    name: "ui",
    summary: "Open the dashboard and chat in your browser",
    details: "It imports new history, starts a relay on this machine alone, and prints a link that signs in once.",
    examples: ["hookline ui", "hookline ui --no-open --allow-dir ~/code"]
  },
  { port: relayFlags.port, allowedFolders: relayFlags.allowedFolders, noOpen: flag("no-open", "Only print the link") },
  ({ noOpen, ...flags }) =>
    Effect.gen(function* () {
      const { startRelay, createSignInLink } = yield* loadRelay
      yield* importHistory()
      // Reading a long history would hold up the page, so that is left to another process.
      const url = yield* Effect.catchIf(
        startRelay({ ...flags, ...asRelay, personal: true }),
        ({ reason }) => reason === "port-in-use" && flags.port === undefined,
        () => startRelay({ ...flags, ...asRelay, personal: true, port: 0 })
      ).pipe(Effect.provideService(Follower, follower))
      const { link, spent } = yield* createSignInLink(url)
      yield* print(link)
      yield* say("The link signs one browser in, within ten minutes.")
      if (!noOpen && process.stdout.isTTY)
        yield* Effect.forkScoped(Effect.scoped(Effect.zipRight(openInBrowser(link), spent)))
      yield* untilStopped
    }).pipe(Effect.scoped, withRecord)
)
