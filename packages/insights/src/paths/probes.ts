// Commands that answer a question with their exit code. "No" is an answer, and nothing to fix.
import type { Tool } from "@hookline/core"
import { type Command, namesOf } from "@hookline/policy/shell"
import { hasWord, isViewer, isWorker, isWrapper, subcommandOf, wordsOf } from "./commands.ts"

const probes = namesOf(`
  grep egrep fgrep zgrep rg ag ack findstr select-string diff cmp test [ [[ which whereis where type hash
  pgrep pkill pidof ps lsof fuser printenv getent locate get-command get-process test-path`)

/** Programs that ask only with some subcommand or flag. They are matched against all of a command's words. */
const questions: Readonly<Record<string, RegExp>> = {
  git: /(^| )(grep|check-ignore|show-ref|diff(-\w+)? .*--(quiet|exit-code|no-index)|merge-base|cat-file -e|config (--\S+ )*(get |--get|\S+$)|rev-parse .*(-q|--quiet)|symbolic-ref .*(-q|--quiet))/,
  command: /^-[vV]/,
  jq: /(^| )(-\w*e\w*|--exit-status)( |$)/,
  kill: /^-0 /,
  nc: /(^| )-\w*z/,
  npm: /^(ls|list|outdated)\b/,
  pip: /^show\b/,
  pip3: /^show\b/,
  rtk: /^(grep|rg|diff)\b/,
  systemctl: /(^| )is-\w+/,
  tmux: /^has(-session)?\b/
}

/** These ask whether a file is there, once their complaints are thrown away. */
const lookups = namesOf("ls cat stat find head tail wc readlink get-childitem get-item get-content")
const silenced = /2> ?(\/dev\/null|\$null|nul\b)|&> ?\/dev\/null|> ?\/dev\/null 2>&1|SilentlyContinue/i

const isProbe = (command: Command): boolean =>
  probes.has(command.program) ||
  (Object.hasOwn(questions, command.program) &&
    questions[command.program]?.test(wordsOf(command).join(" ").slice(0, 400)) === true)

/** A search by itself that ends with 1 has had no match to show, so any text is a complaint. */
export const hasShownNothing = ({ exitCode }: Tool, commands: ReadonlyArray<Command>): boolean =>
  exitCode === 1 && commands.length === 1 && /^(e?grep|rg)$/.test(commands[0]?.program ?? "")

/** How some probes put their "no" into words. */
export const isNo = (line: string): boolean =>
  /^([\w.+-]+ not found|(\S*\/)?which: no \S+ in .*|\S+: (line \d+: )?(type|hash|command): \S+ not found|INFO: Could not find files .*|WARNING: Package\(s\) not found: .*)$/.test(
    line
  )

/** These print nothing when their answer is no, unless they are asked to count. */
const mute = namesOf("grep egrep fgrep zgrep rg ag ack findstr test [ [[ which command pgrep pkill pidof lsof kill")

/** What a comparison prints when it finds a difference. */
const difference = /^(diff |@@ |\d+(,\d+)?[acd]\d|Only in |\d+ files? changed|[AMD] \S+$|\S+$)| differ\b/

const mayHavePrinted = (command: Command, lines: ReadonlyArray<string>): boolean => {
  if (/^(cd|pushd|export|set)$/.test(command.program)) return false
  if (!isProbe(command)) return isViewer(command)
  if (hasWord(command, "-q") || hasWord(command, "--quiet")) return false
  if (/^(diff|cmp)$/.test(subcommandOf(command) ?? command.program)) return lines.some((line) => difference.test(line))
  const isMute = mute.has(command.program) || subcommandOf(command) === "grep"
  return !isMute || lines.some((line) => /(^|:)0$/.test(line))
}

/** How a step that went well signs off. */
export const wentWell: RegExp =
  /^[✓✔√] |^ok\b|(?<!not )\b(passed|passing|done|success(ful(ly)?)?|succeeded|completed?|finished|built|compiled|generated|wrote|written|created|added \d+|up to date|0 (errors|vulnerabilities))\b/i

/** Whether a step before `&& probe` had the last word, and did not say that all went well. The probe then never ran. */
const endedEarlier = (tool: Tool, commands: ReadonlyArray<Command>, lines: ReadonlyArray<string>): boolean => {
  const last = commands.at(-1)
  if (!last || lines.length === 0 || lines.slice(-3).some((line) => wentWell.test(line))) return false
  const isChained = (tool.command ?? "").split("&&").slice(1).at(-1)?.trimStart().startsWith(last.name.value)
  // git explains its failures, and the caller has seen no such line.
  const hasStep = commands.some((each) => isWorker(each) && !isProbe(each) && each.program !== "git")
  return isChained === true && hasStep && !last.upstream && !commands.some((each) => mayHavePrinted(each, lines))
}

/** Whether a command's exit code is a probe's "no". The caller has seen that the output holds no complaint. */
export const isEmptyAnswer = (tool: Tool, all: ReadonlyArray<Command>, lines: ReadonlyArray<string>): boolean => {
  const isSilent = lines.length === 0
  const commands = all.filter((command) => !isWrapper(command) || isProbe(command))
  const code = tool.exitCode ?? (isSilent ? 1 : undefined)
  const last = commands.at(-1)
  // To the shell, this test is syntax and no command.
  if (code === 1 && isSilent && tool.command?.includes("[[ ") && commands.every(isViewer)) return true
  // The end of a pipe has seen enough, and closed it.
  const isCutShort = (each: Command) =>
    code === 141 ? each.program === "head" : code === 255 && hasWord(each, "-First")
  if (commands.some(isCutShort)) return true
  // Checks that are still running.
  if (code === 8) return commands.some((each) => each.program === "gh" && subcommandOf(each) === "pr checks")
  const isQuiet = silenced.test(tool.command ?? "")
  const saysNo = (command: Command) =>
    isProbe(command)
      ? code === 1 ||
        (code === 2 && (isQuiet || hasWord(command, "-s"))) ||
        (code === 3 && command.program === "systemctl") ||
        (code === 123 && all.some(({ program }) => program === "xargs"))
      : isQuiet && lookups.has(command.program) && (code === 1 || code === 2)
  if (last && saysNo(last)) return !endedEarlier(tool, commands, lines)
  // An earlier one may have ended a chain, if nothing before it could have failed without a word.
  const place = commands.findIndex(saysNo)
  const isHarmless = (command: Command) => isViewer(command) || isProbe(command)
  return place >= 0 && (isSilent ? commands.slice(0, place) : commands).every(isHarmless)
}

/** The same for a tool that searches. */
export const foundNothing = ({ kind }: Tool, [first = ""]: ReadonlyArray<string>): boolean =>
  kind === "search" && /^no (matches|files|results)( were)? (found|matched)/i.test(first)
