import { runHookProgram } from "@hookline/hook-runtime"
import { bundle, script } from "./bundle.ts"
import { hookPlugins } from "./plugins.ts"
import { servicesWith } from "./services.ts"

runHookProgram({ services: servicesWith(hookPlugins), script, build: bundle.build })
