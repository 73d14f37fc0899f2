import { win32 } from "node:path"

/** The whole path of a program that comes with Windows. By its name alone, Windows would look in the working folder first. */
export const inSystem32 = (name: string, { SystemRoot = "C:\\Windows" }: NodeJS.ProcessEnv = process.env): string =>
  win32.join(SystemRoot, "System32", name)
