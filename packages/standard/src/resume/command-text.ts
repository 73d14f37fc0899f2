import { powershellQuote } from "@hookline/core/install"
import type { ResumePlan } from "./plan.ts"

/**
 * One word in sh, bash, zsh and fish alike. Within single quotes fish still reads `\\` and `\'`, and an old bash expands
 * history on a later line. So those signs are put outside the quotes.
 */
const quote = (word: string): string =>
  /^[\w./][\w./=:-]*$|^-[\w=-]+$/.test(word) ? word : `'${word.replace(/'|\\(?=[\\'!]|$)|!(?=\S)/g, "'\\$&'")}'`

/** A plan as a command to paste: for PowerShell on Windows, and for the usual shells elsewhere. */
export const commandText = (
  { folder, command }: Pick<ResumePlan, "folder" | "command">,
  platform: NodeJS.Platform
): string => {
  if (platform !== "win32") return `${folder ? `cd ${quote(folder)} && ` : ""}${command.map(quote).join(" ")}`
  const call = `& ${command.map(powershellQuote).join(" ")}`
  return folder ? `Set-Location -LiteralPath ${powershellQuote(folder)}; if ($?) { ${call} }` : call
}
