import { runHookProgram, type Unanswered } from "@hookline/hook-runtime"
import { Hookline } from "@hookline/standard"
import { bundle, core, script } from "./bundle.ts"

const services = (withOutside: boolean) =>
  Hookline.layer({ outside: { core, forHooks: true, entries: withOutside ? undefined : [] } })

export const main = (unanswered?: Unanswered): void =>
  runHookProgram({ services, script, build: bundle.build, unanswered })
