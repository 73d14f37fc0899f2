import { runHookProgram } from "@hookline/hook-runtime"
import { hookPlugins, servicesWith } from "@hookline/standard"
import { bundle, script } from "./bundle.ts"

runHookProgram({ services: servicesWith(hookPlugins), script, build: bundle.build })
