import type { Services } from "@hookline/home"
import { Follower } from "@hookline/record"
import { bundledPlugins, Hookline } from "@hookline/standard"
import * as Layer from "effect/Layer"
import { core, follower, script } from "./bundle.ts"
import { warn } from "./output/print.ts"

/** For a command that reads no history and starts no agent. It needs only an added agent's name, unless its hooks wait in the spool. */
export const withoutSources: Layer.Layer<Services> = Hookline.layer({
  plugins: (home) => bundledPlugins(home).map(({ source, runner, ...rest }) => rest),
  outside: { core, script, agentsAside: true, onFault: warn }
}).pipe(Layer.merge(Layer.succeed(Follower, follower)))
