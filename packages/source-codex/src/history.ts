import { defineJsonlHistory, type History, Host } from "@hookline/core"
import * as Effect from "effect/Effect"
import { decompress } from "./compressed.ts"
import { codexHome } from "./locations.ts"
import { isRolloutLine, makeRolloutReader } from "./rollout-reader.ts"
import { outlineOf } from "./script/outline.ts"
import { titlesFor } from "./titles.ts"

/** Codex's rollouts, those of subagents and archived threads included. */
export const history: History = defineJsonlHistory({
  agent: "codex",
  version: 3,
  roots: Effect.map(Host, (host) =>
    ["sessions", "archived_sessions"].map((folder) => host.path.join(codexHome(host), folder))
  ),
  isHistoryFile: (path) => /(^|[\\/])rollout-[^\\/]*\.jsonl(\.zst)?$/.test(path),
  decode: (path, bytes) => (path.endsWith(".zst") ? decompress(path, bytes) : bytes),
  recognises: isRolloutLine,
  open: (path, noteUnknown) =>
    Effect.gen(function* () {
      // Loaded only now, so that a hook does not pay for a parser of JavaScript.
      const { parse } = yield* Effect.promise(() => import("acorn"))
      const titleOf = yield* titlesFor(path)
      return makeRolloutReader({ outlineOf: (source) => outlineOf(source, parse), titleOf, noteUnknown })
    })
})
