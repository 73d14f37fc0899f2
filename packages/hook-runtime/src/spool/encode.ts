// A spool record is one file: NUL-ended header fields up to an empty one, the payload's bytes, then a trailer with the
// verdict that the agent was given. A shell can write it with `printf` and `cat`, quoting nothing.
// The program's entry point writes it too, so this imports no package.
import type { Envelope } from "@hookline/core"

/** What a hook knows besides its payload. */
export interface SpoolHeader extends Pick<Envelope, "agent" | "event" | "scope" | "cwd" | "env"> {
  readonly nonce?: string | undefined
  /** The name of a record that was closed before commands ran. This one repeats it, to add the verdict. */
  readonly completes?: string | undefined
  /** The ids of the processes above the hook, nearest first, with spaces between them. It is `-` where they are not known. */
  readonly parents?: string | undefined
  /** Names the table of processes that those ids are from. Only some hooks look it up. */
  readonly boot?: string | undefined
}

export const firstField = "hookline-spool-1"
export const lastField = "\0hookline-end\0"

export const encodeHeader = ({ env, ...fields }: SpoolHeader): Uint8Array => {
  const pairs = [...Object.entries(fields), ...Object.entries(env).map(([name, value]) => [`$${name}`, value])]
  return Buffer.from([firstField, ...pairs.map(([key, value = ""]) => `${key}=${value}`), "", ""].join("\0"))
}

export const encodeTrailer = (verdict = ""): Uint8Array => Buffer.from(`\0\0${verdict}${lastField}`)
