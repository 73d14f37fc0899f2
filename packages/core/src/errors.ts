import * as Data from "effect/Data"

/** A payload or record that cannot be turned into events. */
export class PayloadError extends Data.TaggedError("PayloadError")<{
  /** Completes "the payload ...". */
  readonly reason: string
  /** Where it starts in its input, counting from 1. */
  readonly line?: number | undefined
  /** The text as it came, so that it can be kept aside. */
  readonly text?: string | undefined
}> {
  override get message(): string {
    return this.line === undefined ? `The payload ${this.reason}` : `Line ${this.line} ${this.reason}`
  }
}

/** A file or folder that cannot be used. It is left as it was. */
export class FileError extends Data.TaggedError("FileError")<{
  readonly path: string
  /** Completes "<path> ...". */
  readonly reason: string
  readonly fix?: string | undefined
  readonly cause?: unknown
}> {
  override get message(): string {
    return `${this.path} ${this.reason}.${this.fix ? ` ${this.fix}` : ""}`
  }
}

/** A plugin that cannot be loaded, or cannot do what was asked of it. */
export class PluginError extends Data.TaggedError("PluginError")<{
  readonly plugin: string
  readonly reason: string
  readonly cause?: unknown
}> {
  override get message(): string {
    return `${this.plugin}: ${this.reason}`
  }
}

/** The message of anything that was thrown. */
export const messageOf = (cause: unknown): string =>
  typeof cause === "object" && cause !== null && "message" in cause ? String(cause.message) : String(cause)
