import { wordsOf } from "./shapes.ts"

/**
 * How surely a name announces a secret, and so how much its value has to look like one: any literal is a `sure` name's
 * secret, a `likely` one needs more than plain words, and a `possible` one needs a value that looks generated. Under a
 * `faint` one hashes and UUIDs are at home, so the value must be generated and in both cases.
 */
export type Strength = "sure" | "likely" | "possible" | "faint"

const ranks: Readonly<Record<Strength, number>> = { faint: 0, possible: 1, likely: 2, sure: 3 }

/** The weaker of two strengths. */
export const atMost = (limit: Strength, strength: Strength): Strength =>
  ranks[strength] < ranks[limit] ? strength : limit

/** Every telling name holds one of these, in any case. */
export const nameStems: ReadonlyArray<string> =
  "pass pw secret token key auth cred pat salt pepper cookie sessid mnemonic psk dockerconfig bearer seed hash phrase".split(
    " "
  )

/** The source of a pattern for the end of a name, from its stem on. */
export const fromStem: string = `(?!pat[hct])(?:${nameStems.join("|")})[\\w-]{0,40}(?![\\w-])`

const stem = new RegExp(nameStems.join("|"), "i")

const oneOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().replace(/\s+/g, "|")})$`)

/** Words behind the telling one that leave it a secret, as in `DB_PASSWORD_PROD`. */
const variant = oneOf(`\\d+ v prod production dev development staging stage test local live old new current previous
  primary secondary value string str text plain plaintext raw data base b hex binary material confirm confirmation`)

/** Words behind the telling one that make it a fact about a secret, as in `PASSWORD_FILE`. */
const fact =
  oneOf(`files? paths? dir urls? uri endpoint domain type kind format length len size count limit header prefix
  suffix field label pattern regexp? hash version sock socket provider method mode algorithm alg command cmd helper
  program ttl at time expiry expires error message policy index`)

/** Last words of names whose values look generated and are not secret. */
const identifier = oneOf("ids? uuid names? ref arn fingerprint digest sha checksum address mint chars alphabet")

/** Whether a name says that its value only identifies something. */
export const isIdentifierName = (name: string): boolean => identifier.test(wordsOf(name).at(-1)?.toLowerCase() ?? "")

/** What a key is for, where that makes it a secret. */
const secretKey = oneOf(`api access secret private priv account signing encryption encrypt crypto master auth license
  licence admin hmac jwt aes shared subscription`)

/** Keys and tokens that look generated and are made to be passed around. */
const open = /(?:pub|public|publishable|idempotency) keys?$|(?:next|next page|^page|continuation|pagination) tokens?$/

/** Keys that find a record. */
const lookup = oneOf("host gpg pgp cache sort partition foreign row object dedupe dedup lookup unique map issue thread")

/** Tokens of parsers, models and tasks. */
const technical = oneOf("progress cancellation cancel cursor eos bos pad unk sep mask cls start end design")

/** Words that make a switch of what follows, as in `--no-password` and `hasToken`. */
const question = oneOf(
  "no with without use ask show hide skip has is require requires enable disable allow forgot change existing"
)

const strengthOfWord = (word: string, before: string, isVariable: boolean): Strength | undefined => {
  if (/(?:password|passwd|passphrase|passcode|secret|(?:api|access|secret|private)key|mnemonic)$/.test(word))
    return "sure"
  if (/^(?:ssh|db|bind|store|key|require|admin|root|user)(?:pass|pwd?)$|^masterauth$/.test(word)) return "sure"
  if (/^(?:pass|pwd?)$/.test(word)) {
    const isAccount = /^(?:db|sql|mysql|redis|smtp|mail|ftp|admin|root|user|auth)$/.test(before)
    return isAccount || (isVariable && before !== "" && !/^(?:first|second|render|old|should|must)$/.test(before))
      ? "sure"
      : "likely"
  }
  if (/^keys?$/.test(word) && lookup.test(before)) return "faint"
  if (word === "token" && technical.test(before)) return "possible"
  if (word === "phrase") return /^(?:pass|seed|secret|recovery|mnemonic|wallet)$/.test(before) ? "sure" : undefined
  if (word === "hash") return before === "api" ? "likely" : undefined
  if (word.endsWith("token")) {
    return isVariable || /^(?:api|access|auth|refresh|bearer|bot|session|private|secret)/.test(before || word)
      ? "sure"
      : "likely"
  }
  if (word === "key") return secretKey.test(before) ? "sure" : "possible"
  if (/^(?:auth|authorization|credentials?|creds?|cookie|psk|dockerconfigjson)$/.test(word)) return "likely"
  if (word === "pat" && isVariable) return "likely"
  return /^(?:pat|bearer|seed|salt|pepper|\w*sessid|(?:key|token|secret|password)s|(?:app|auth|enc|master|priv|license)key)$/.test(
    word
  ) ||
    (isVariable && word.endsWith("pass") && word !== "bypass")
    ? "possible"
    : undefined
}

/** Whether a name is written as environment variables are. */
export const isVariableName = (name: string): boolean => /^[A-Z_][A-Z\d_]+$/.test(name)

const classify = (name: string): Strength | undefined => {
  const words = wordsOf(name).map((word) => word.toLowerCase())
  let limit: Strength = "sure"
  for (let place = words.length - 1; place >= 0; place--) {
    const [word = "", before = ""] = [words[place], words[place - 1]]
    const strength = strengthOfWord(word, before, isVariableName(name))
    if (strength) {
      if (open.test(words.slice(0, place + 1).join(" "))) return undefined
      // In `auth_state` and `keyFrames` the word is a topic.
      if (limit !== "sure" && strength !== "sure" && word !== "token" && !isVariableName(name)) return undefined
      if (limit === "possible" && word === "password" && isVariableName(name) && words.at(-1) !== "user")
        limit = "likely"
      return atMost(question.test(before) || question.test(words[0] ?? "") ? "possible" : limit, strength)
    }
    // Vault's `secret_id` is a password.
    if (identifier.test(word) && !(word === "id" && before === "secret")) return undefined
    if (!variant.test(word)) limit = atMost(limit, fact.test(word) ? "faint" : "possible")
  }
  return undefined
}

/** The same few names come again and again. */
const known = new Map<string, Strength | null>()

/** How surely a variable, property, header or flag of this name holds a secret, if it may at all. */
export const strengthOf = (name: string): Strength | undefined => {
  if (name.length > 200) return undefined
  let strength = known.get(name)
  if (strength === undefined) {
    if (known.size >= 5000) known.clear()
    strength = (stem.test(name) && classify(name)) || null
    // A copy, since a slice would keep the whole of its text in memory.
    known.set([...name].join(""), strength)
  }
  return strength ?? undefined
}
