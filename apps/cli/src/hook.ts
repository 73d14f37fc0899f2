import { runHookProgram } from "@hookline/hook-runtime"
import { hookPlugins, servicesWith } from "@hookline/standard"
import { bundle, core, script } from "./bundle.ts"

runHookProgram({ services: servicesWith(hookPlugins, { core, forHooks: true }), script, build: bundle.build })
