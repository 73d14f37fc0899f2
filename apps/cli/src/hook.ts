import { runHookProgram } from "@hookline/hook-runtime"
import { bundle, script } from "./bundle.ts"
import { services } from "./services.ts"

runHookProgram({ services, script, build: bundle.build })
