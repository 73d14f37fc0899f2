import { runHookProgram } from "@hookline/hook-runtime"
import { bundle, script } from "./bundle.ts"
import { bundledPlugins } from "./plugins.ts"
import { servicesWith } from "./services.ts"

runHookProgram({ services: servicesWith(bundledPlugins), script, build: bundle.build })
