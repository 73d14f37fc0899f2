import type { makeMachine } from "../../support/machine.js"
import type { Api, Step } from "../models/server.ts"

type Call = NonNullable<Step["calls"]>[number]

/** How to run one real agent against a scripted model, and how to script its calls. */
export interface Driver {
  /** The id of its plugin. */
  id: string
  /** Its key in `pinned`, where one plugin serves several programs. */
  program?: string
  api: Api
  /** Its user's own settings, by paths such as `home/.gemini/settings.json`. The short scenario writes them before `init`. */
  settings?(url: string): Record<string, string>
  /** What it prints is a stream that `hookline ingest` reads. */
  isPiped?: boolean
  /** The flags that `ingest` needs for that stream. */
  ingestFlags?(machine: ReturnType<typeof makeMachine>): ReadonlyArray<string>
  shell(command: string): Call
  write(path: string, content: string): Call
  /** A call that runs another script in a subagent, and waits for it. */
  subagent?(script: string): Call
  /**
   * Runs one headless turn. With `approve: false` the user has approved no tool in advance.
   * `resume` or `fork`, where the driver takes it, names a session to go on from.
   */
  run(
    machine: ReturnType<typeof makeMachine>,
    options: { url: string; prompt: string; approve?: boolean; resume?: string; fork?: string }
  ): Promise<{ status: number; stdout: string; stderr: string }>
}
