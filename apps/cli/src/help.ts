// @effect/cli's own help gives each flag a page of boilerplate and ignores NO_COLOR, so its parts are laid out here.
import * as CliConfig from "@effect/cli/CliConfig"
import * as Command from "@effect/cli/Command"
import type * as HelpDoc from "@effect/cli/HelpDoc"
import type * as Span from "@effect/cli/HelpDoc/Span"
import type { CliCommand } from "./command.ts"
import { style } from "./output/style.ts"
import { screenWidth } from "./output/text.ts"

const spanText = (span: Span.Span): string => {
  if (span._tag === "Sequence") return spanText(span.left) + spanText(span.right)
  return typeof span.value === "string" ? span.value : spanText(span.value)
}

const blocksOf = (doc: HelpDoc.HelpDoc): ReadonlyArray<HelpDoc.HelpDoc> =>
  doc._tag === "Sequence" ? [...blocksOf(doc.left), ...blocksOf(doc.right)] : [doc]

/** The paragraphs of one of @effect/cli's documents, such as an error. */
export const paragraphsOf = (doc: HelpDoc.HelpDoc): ReadonlyArray<string> =>
  blocksOf(doc).flatMap((block) => (block._tag === "Paragraph" ? spanText(block.value) : []))

type Entry = readonly [term: string, meaning: string]

/** A command's own arguments and flags. */
export const inputsOf = ({ command }: CliCommand): ReadonlyArray<Entry> =>
  blocksOf(Command.getHelp(command, CliConfig.make({ showBuiltIns: false, showTypes: false })))
    .flatMap((block) => (block._tag === "DescriptionList" ? block.definitions : []))
    .map(([term, meaning]): Entry => {
      const own = paragraphsOf(meaning).filter((text) => !/^This (setting|option|argument) /.test(text))
      return [spanText(term).replace(/^\((.*)\)$/, "$1"), own.at(-1) ?? ""]
    })

const wrap = (text: string, indent: number): string => {
  const width = Math.max(30, Math.min(screenWidth(), 110) - indent)
  return text
    .replace(new RegExp(`(?![^\\n]{1,${width}}$)([^\\n]{1,${width}}) `, "gm"), "$1\n")
    .replaceAll("\n", `\n${" ".repeat(indent)}`)
}

const section = (title: string, entries: ReadonlyArray<Entry>): ReadonlyArray<string> => {
  const width = Math.min(26, Math.max(...entries.map(([term]) => term.length)))
  const lines = entries.map(([term, meaning]) => `  ${style.cyan(term.padEnd(width))}  ${wrap(meaning, width + 4)}`)
  return lines.length > 0 ? [[style.bold(title), ...lines].join("\n")] : []
}

/** The help of the last command in a chain that starts at the program. */
export const helpOf = (chain: ReadonlyArray<CliCommand>): string => {
  const target = chain.at(-1) as CliCommand
  const inputs = inputsOf(target)
  const flags = inputs.filter(([term]) => term.startsWith("-"))
  const args = inputs.filter(([term]) => !term.startsWith("-"))
  const usage = [
    ...chain.map(({ name }) => name),
    ...(target.subcommands.length > 0 ? ["<command>"] : []),
    ...(flags.length > 0 ? ["[options]"] : []),
    ...args.map(([term]) => term)
  ]
  return [
    wrap(`${target.summary}.${target.details ? ` ${target.details}` : ""}`, 0),
    `${style.bold("Usage")}\n  ${usage.join(" ")}`,
    ...section(
      "Commands",
      target.subcommands.map(({ name, summary }) => [name, summary])
    ),
    ...section("Arguments", args),
    ...section("Options", flags),
    [style.bold("Examples"), ...target.examples.map((example) => `  ${example}`)].join("\n")
  ].join("\n\n")
}
