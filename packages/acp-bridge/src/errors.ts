import type { RunnerService } from "@hookline/core"
import * as Data from "effect/Data"

/** The JSON-RPC error codes that the bridge gives. */
export const codes = { invalidParams: -32602, internal: -32603, signIn: -32000, notFound: -32002 } as const

/** What the other side is told, or has told us. */
export class AcpError extends Data.TaggedError("AcpError")<{ readonly code: number; readonly message: string }> {}

/** A request that cannot be granted as it is worded. */
export const invalid = (message: string): AcpError => new AcpError({ code: codes.invalidParams, message })

/** A request for something that is not there. */
export const notFound = (message: string): AcpError => new AcpError({ code: codes.notFound, message })

/** Any other failure. */
export const internal = (message: string): AcpError => new AcpError({ code: codes.internal, message })

/** An agent, and what is known about starting it. */
export interface AgentIdentity {
  readonly agent: string
  readonly runner?: RunnerService | undefined
}

/** `/login` is a command where someone is told to use it. In a path or an address, such words say nothing. */
const signedOut =
  /authentication[ _](required|failed|error)|(un|not |failed to )authenticate|not (logged|signed) in|\b(run|use|using|type|try|with) (the )?[`'"]?\/login\b|log ?in required|unauthori[sz]ed|invalid.{0,3}api.key/i
const overQuota = /quota|usage limit|rate.?limit|credit balance|ActionRequired/i

const withoutPaths = (cause: string): string =>
  // In JSON a line break is written with a backslash too.
  cause
    .replaceAll(/\\[n"]/g, " ")
    .replace(/[^\s"'`,{}]+/g, (word) => (/[\\/]/.test(word) && !/^\/login[.)]*$/.test(word) ? "path" : word))

const fixFor = (cause: string, runner: RunnerService | undefined): string => {
  if (/spawn .{1,1000} ENOENT/.test(cause))
    return `It is not on the PATH. ${runner?.install ?? "Name it by its full path."}`
  const words = withoutPaths(cause)
  if (signedOut.test(words)) return runner?.signIn ?? "Sign in to it in a terminal."
  if (overQuota.test(words)) return "Wait for the limit to reset, or change the plan or the model."
  if (/trust/i.test(words)) return "Run it once in this folder in a terminal, and trust the folder."
  return "Run it in a terminal to see more."
}

/** An agent's failure in its own words, with what to do about it. */
export const agentFailure = ({ agent, runner }: AgentIdentity, cause: string): AcpError =>
  new AcpError({
    code: signedOut.test(withoutPaths(cause)) ? codes.signIn : codes.internal,
    message: `${agent} failed: ${cause.trim().replace(/\.$/, "")}. ${fixFor(cause, runner)}`
  })
