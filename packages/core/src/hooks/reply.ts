import type { Reply } from "../translator.ts"

/** Exit 0 with this text on stdout. */
export const textReply = (stdout: string): Reply => ({ stdout, stderr: "", exitCode: 0 })

/** Exit 0 with one JSON object on stdout. Undefined fields are left out, since agents reject nulls. */
export const jsonReply = (body: object): Reply => textReply(JSON.stringify(body))

/** Exit 2 with the reason on stderr. */
export const exitReply = (reason: string): Reply => ({ stdout: "", stderr: reason, exitCode: 2 })
