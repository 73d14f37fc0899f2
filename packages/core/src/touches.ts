/** One program that a call starts, also from inside `sudo`, `bash -c`, a pipe or a substitution. */
export interface TouchedCommand {
  /** Without folder or `.exe`, in lower case. */
  readonly program: string
  /** After quoting and expansion. */
  readonly args: ReadonlyArray<string>
  /** The program and its arguments on one line, for messages. */
  readonly text: string
  /** It runs on another machine or in a container. */
  readonly remote?: true
}

/** One path that a call uses. One that is reached through a symbolic link is listed under both names. */
export interface TouchedPath {
  /** Writing and creating are `edit`. */
  readonly kind: "read" | "edit" | "delete" | "search" | "other"
  /** Absolute, with forward slashes. */
  readonly path: string
  /** If it is a folder, the call reaches all that is in it. */
  readonly recursive?: true
  /** It is a pattern as it was written. The files that match it now are listed too. */
  readonly glob?: true
  /** It lies on another machine or in a container. */
  readonly remote?: true
}

/** What a call would do, as the policy reads it. `<?>` stands for text that is only known once the call runs. */
export interface Touches {
  readonly commands: ReadonlyArray<TouchedCommand>
  readonly paths: ReadonlyArray<TouchedPath>
  /** Why the call could not be analysed in full. It may then do more than is listed. */
  readonly opaque?: string
}
