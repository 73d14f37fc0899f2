// What a prompt says of the work, in one line.

const longest = 100
/** A title is near the start, and this bounds the work on a prompt of any size. */
const promptStart = 20_000

/** Editors and agents put context before the prompt, in tags whose names have two parts. */
export const withoutContext = (text: string): string => {
  for (let rest = text.trimStart(); ; ) {
    const name = /^<([a-z]+[_-][\w-]+)[^>]*>/i.exec(rest)
    const end = name ? rest.indexOf(`</${name[1]}>`) : -1
    if (!name?.[1]) return rest
    // One that is never closed is the user's own word, unless its end lies beyond what is looked at.
    if (end < 0) return text.length < promptStart ? rest : ""
    // Some wrap what the user typed as well.
    if (/^user[_-](query|request|message|prompt)$/.test(name[1])) return rest.slice(name[0].length, end)
    rest = rest.slice(end + name[1].length + 3).trimStart()
  }
}

const frontMatter = /^---\r?\n(\w[\w-]*:.*\r?\n){1,30}---/

const plain = (line: string): string =>
  line
    .replace(/\[(Image|Pasted text)( #\d|:)[^\]]{0,300}\]/g, "")
    .replace(/\[([^[\]]{1,200})\]\([^()\s]{1,500}\)/g, "$1")
    .replace(/\s+/g, " ")
    .replace(/^ ?(\S+ ){1,3}(following|this) plan: (?=\S)/i, "")
    .replace(/^ ?(#+ |[-*>] |\d+\. )?/, "")
    .replace(/^(Implementation )?Plan ?[:—–-] /i, "")
    .replaceAll("**", "")
    .trim()

const isLabel = (line: string): boolean =>
  !/[\p{L}\p{N}]/u.test(line) ||
  /^(```|[[<=][[<=#/ ]{0,9}[\w-]{1,40}[\]>=# ]{1,9}$)/.test(line) ||
  /^(context|goal|summary|overview|objective|problem|background|task|(implementation )?plan):?$/i.test(line)

/** It only announces what follows, as "Implement the following plan:" does. */
const isLeadIn = (line: string): boolean =>
  /^(please )?(\S+ ){1,2}(th(is|ese)|the following|the)( \S+){0,2}:$/i.test(line) && !/\b(in|of|for)\b/.test(line)

const smallTalk = new RegExp(
  String.raw`\b(hi|hey|hello|good (morning|evening)|test|ok(ay)?|y(es)?|no?|thanks|please|warmup|do it|can (we|you)|let'?s|` +
    "sure|yep|yeah|nope|great|good|fine|and|now|then|again|both|all|this|that|it|discuss|try|option|" +
    "(continue|go( on| ahead)?|proceed|resume|pick up)( from)?( (the )?(previous|last) session)?|" +
    String.raw`(implement|execute) (the|this) plan|new (chat|agent|session))\b`,
  "gi"
)

/** A greeting, an answer, a request to go on, or a command with nothing to work on. */
export const isVague = (line: string): boolean =>
  /^[/$][\w:-]+$/.test(line) ||
  /where (we|you) left off\W{0,3}$/i.test(line) ||
  !/\p{L}/u.test(line.replace(/^(hi|hey|hello|good morning),? \w+[.,!]/i, "").replace(smallTalk, ""))

const shortened = (line: string): string => {
  const letters = Array.from(line)
  return letters.length <= longest
    ? line
    : `${letters
        .slice(0, longest - 1)
        .join("")
        .replace(/ \S{0,20}$/, "")}…`
}

/** The line of a prompt that names its work. `tells` is false for a greeting or a bare command, which a later prompt may beat. */
export const titleIn = (prompt: string): { readonly title: string; readonly tells: boolean } | undefined => {
  const lines = withoutContext(prompt.slice(0, promptStart))
    .replace(frontMatter, "")
    .split("\n")
    .map(plain)
    .filter((line) => !isLabel(line))
  const [first, next] = lines
  if (first === undefined) return undefined
  const isSkipped = next !== undefined && (isLeadIn(first) || isVague(first))
  // Cut off at its colon, a line would lack what it is about.
  const line = isSkipped ? next : first.endsWith(":") && next ? `${first} ${next}` : first
  return { title: shortened(line), tells: !isVague(line) && !isLeadIn(line) }
}
