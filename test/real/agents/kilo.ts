import { programPath } from "../programs.js"
import type { Driver } from "./driver.ts"
import { opencode, environment as opencodeEnvironment } from "./opencode.ts"

/** The variables that point it at a scripted model. */
export const environment = (url) => ({ ...opencodeEnvironment(url, true, "KILO"), KILO_TELEMETRY_LEVEL: "off" })

export const kilo: Driver = {
  ...opencode,
  id: "kilo",
  ingestFlags: () => ["--source", "kilo"],
  // Unlike OpenCode, it asks about most commands unless it is told not to.
  run: (machine, { url, prompt, approve = true, fork }) => {
    const flags = [...(approve ? ["--auto"] : []), ...(fork ? ["--session", fork, "--fork"] : [])]
    return machine.run(programPath("kilo"), ["run", "--format", "json", ...flags, prompt], { env: environment(url) })
  }
}
