// Every pattern starts at a literal and has bounded or non-overlapping repeats, so the work is linear in the text.

/** What stands in a secret's place. */
export const redacted = "[REDACTED]"

/** Credentials that announce themselves by a prefix. Each must fit `shortestToken` and `tokenCharacters`. */
const prefixed = [
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/, // AWS
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}/,
  /gl(?:pat|rt|dt|ptt)-[\w-]{20,}/, // GitLab
  /sk-(?=[\w-]{0,200}[A-Z0-9])[\w-]{20,}/, // OpenAI, Anthropic
  /[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/=]{20,}/, // Stripe
  /xox[abeprs]-[A-Za-z0-9-]{10,}|xapp-\d-[A-Za-z0-9-]{10,}/, // Slack
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /npm_[A-Za-z0-9]{30,}|pypi-[\w-]{40,}/,
  /(?:hf|gsk|r8)_[A-Za-z0-9]{30,}|(?:xai|pplx)-[A-Za-z0-9]{30,}/, // model hosts
  /SG\.[\w-]{16,64}\.[\w-]{16,}|SK[0-9a-f]{32}\b|key-[0-9a-f]{32}\b/, // SendGrid, Twilio, Mailgun
  /do[opr]_v1_[0-9a-f]{40,}|dckr_pat_[\w-]{20,}|shp(?:at|ss|ca|pa)_[0-9a-f]{32}|dapi[0-9a-f]{32}/,
  /hv[sb]\.[\w-]{20,}|lin_api_\w{30,}|sbp_[0-9a-f]{40}|sntry[su]_[\w+/=]{30,}|ATATT3[\w=-]{30,}|glsa_\w{30,}/,
  /hkl_[0-9a-f]{64}/, // our own relay
  /AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  // JSON web tokens. A start just behind another would scan the same header again.
  /eyJ(?<!eyJ[\w-]{3,64})[\w-]{8,2048}\.eyJ[\w-]{8,}(?:\.[\w-]*)?/
]
// In JSON text that was never parsed, a line may begin with the two characters `\n`. A colour code or a
// percent escape ends in a letter too.
const token = new RegExp(
  `(?:\\b|(?<=_|\\\\[nrt]|\\[[\\d;]{0,20}[mK]|%[\\dA-F]{2}))(?:${prefixed.map(({ source }) => source).join("|")})`,
  "g"
)

const tokenAnywhere = new RegExp(prefixed.map(({ source }) => source).join("|"))
const shortestToken = 15
const tokenCharacters = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.+/=-]/.test(String.fromCharCode(code)))
)

/** Trying every prefix at every place is slow, so this leaps over the words that are too short to hold a token. */
const mayHoldToken = (text: string): boolean => {
  const fits = (place: number) => text.charCodeAt(place) < 128 && tokenCharacters[text.charCodeAt(place)] === 1
  for (let start = 0; start + shortestToken <= text.length; ) {
    let end = start + shortestToken - 1
    while (end >= start && fits(end)) end--
    if (end < start) {
      for (end = start + shortestToken; end < text.length && fits(end); ) end++
      if (tokenAnywhere.test(text.slice(start, end))) return true
    }
    start = end + 1
  }
  return false
}

/** A key that was cut off has no end line, and goes to the end of the text. */
const privateKey = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{1,50}-----|$)/g

const secretName = [
  "pass(?:word|wd|phrase)|secret(?:_key_base)?|token|credentials?",
  "(?:api|access|secret|private|account|signing|encryption)[_-]?key",
  // Alone, these are as often a compiler's pass or the working folder.
  "_(?:(?<=(?:db|sql|redis|smtp|mail|ftp|admin|root|user|auth)_)p(?:ass|wd)|(?<!\\w_)auth)"
].join("|")

const flag = `--(?!no-)(?:[a-z]{1,20}-){0,3}(?:${secretName})`

/** A character of a bare word. In JSON text that was never parsed, its line ends in the two characters `\n`. */
const unquoted = `(?:(?!\\\\[nr])[^\\s"'])`

/** A command's argument with any opening quote, after the words that introduce it. */
const argumentAfter = (words: string): RegExp =>
  new RegExp(`(${words}(?:\\\\?["'])?)(?![-$<[])(?:(?<=")[^"\\\\\\n]{4,}|(?<=')[^'\\n]{4,}|${unquoted}{6,})`, "g")

/** Credentials known by what stands before them, which is the first group and stays. */
const introduced = [
  /(:\/\/[^\s:/@"']{0,200}:)(?!\d{1,5}\/)(?:[^\s/"']+|[\w+/=]{1,200})(?=@)/g,
  /(https:\/\/)[\w-]{20,}(?=@)/g,
  /((?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/)[\w/-]{20,}/g,
  /((?:authorization["'\\]{0,2}[:=] ?["'\\]{0,2}(?:(?:bearer|basic|token) |(?=[\w+/=-]{0,64}\d))|bearer (?=[\w.~+/=-]{0,64}\d)))[\w.~+/=-]{8,}/gi,
  /(cookie: )[\w.-]{1,100}=(?!\$)[^\n"'\\]{4,}/gi,
  /(curl\b(?:(?!curl\b)[^\n]|(?<=\\)\n){0,2000}?\s(?:-u|--user) ?["']?[^\s:"']{1,100}:)(?!\$)(?:(?!\\[nr])[^\s"'])+/g,
  /(<password>)(?![$[])[^<\n]{4,200}(?=<\/)/gi,
  argumentAfter(` ${flag} `),
  argumentAfter("(?:mysql[a-z]{0,5} [^\\n|;&]{0,200}?(?<= )-p|sshpass -p ?|docker login [^\\n|;&]{0,200}?(?<= )-p )"),
  argumentAfter("(?: set aws_(?:secret_access_key|session_token) |login \\S{1,100}\\s{1,10}password )")
]

const quote = "\\\\{0,3}[\"'`]"
const assigned = `(?<name>(?:${secretName})(?:${quote}\\]?)?)(?<separator>[ \\t]{0,40}(?:: ?str(?:ing)? =|:=|=>|[:=])[ \\t]{0,3})`

/** A value is quoted, and may then hold other quotes; or was cut off; or is bare, and perhaps fills its line. */
const assignment = new RegExp(
  `${assigned}(?:(?<opening>${quote})(?<quoted>(?:(?!\\k<opening>)(?:\\\\.|[^\\\\\\n])){4,500}(?=\\k<opening>)|[^"'\`\\\\\\n]{4,})` +
    `|(?<line>[^\\s"'\`\\\\]{3,500}[^\\s"'\`\\\\,;)}\\]])(?=\\r?\\n|\\\\[rn]|$)|(?<bare>[^\\s"'\\\\,;&]{4,}))`,
  "gi"
)

const isPlaceholder = (value: string): boolean =>
  /^(\$([{(]|[a-z_]\w*($|[-/:.$[)])|\d$)|[<{[%=]|\*+$|(true|false|null|none)$)/i.test(value)

const isSmallNumber = (value: string): boolean => /^\d{1,5}$/.test(value)

/** `token = getToken()` and `password: string` are code. A bare value must be assigned tightly, or have a digit. */
const isBareSecret = (separator: string, value: string): boolean =>
  !/[(<[]/.test(value) && !isSmallNumber(value) && (separator === "=" || /\d/.test(value))

const typeOrVariable = new RegExp(
  `^(?:str(?:ing)?|bytes|bool(?:ean)?|number|undefined|required)$|[.(<[]|${secretName}`,
  "i"
)

/** A line of an env file or of YAML, where a password needs no digit and may hold punctuation. */
const isSetting = (name: string, separator: string, value: string): boolean => {
  const isVariable = name === name.toUpperCase()
  if (isSmallNumber(value)) return false
  if (separator === "=") return isVariable
  return separator === ": " && (isVariable || /^pass/.test(name)) && !typeOrVariable.test(value)
}

const redactAssignment = (match: string, ...found: ReadonlyArray<unknown>): string => {
  const {
    name = "",
    separator = "",
    opening = "",
    quoted,
    line,
    bare
  } = found.at(-1) as Partial<Record<string, string>>
  const value = quoted ?? line ?? bare ?? ""
  const start = name + separator + opening
  if (isPlaceholder(value) || (!quoted && separator.includes("=>"))) return match
  if (quoted || (line && isSetting(name, separator, line))) return start + redacted
  // What follows the first word may be another assignment, as in a URL's query.
  const [word = ""] = value.split(/[,;&]/, 1)
  const isSecret = word.length >= 4 && !isPlaceholder(word) && isBareSecret(separator, word)
  return start + (isSecret ? redacted : word) + value.slice(word.length).replace(assignment, redactAssignment)
}

/** One pass that clears most texts. */
const suspect = new RegExp(
  [privateKey, ...introduced]
    .map(({ source }) => source)
    .concat(assigned)
    .join("|"),
  "i"
)

const replaceSecrets = (text: string): string => {
  if (text.length < 10) return text
  const hasToken = mayHoldToken(text)
  if (!hasToken && !suspect.test(text)) return text
  let result = text.replace(privateKey, redacted)
  if (hasToken) result = result.replace(token, redacted)
  for (const pattern of introduced) result = result.replace(pattern, `$1${redacted}`)
  return result.replace(assignment, redactAssignment)
}

const longestSafeLine = 500_000

/** The text with the secrets in it replaced. Hashes and UUIDs stay, since nothing is judged by its entropy. */
export const redactText = (text: string): string => {
  try {
    return replaceSecrets(text)
  } catch {
    // What looks like a secret of several megabytes overflows the stack of V8's regular expressions.
    const lines = text.split("\n").map((line) => (line.length > longestSafeLine ? redacted : line))
    return replaceSecrets(lines.join("\n"))
  }
}

const secretKey = new RegExp(`(?:${secretName}|^authorization|cookie)$`, "i")

/** Whether a JSON property holds a secret, going by its name. */
export const isSecretProperty = (key: string, value: unknown): boolean =>
  typeof value === "string"
    ? value !== "" && secretKey.test(key) && !isPlaceholder(value)
    : typeof value === "number" && /password$/i.test(key)

const secretFlag = new RegExp(`^${flag}$`)

/** Whether an item in a list of arguments is a secret, going by the one before it. */
export const isSecretArgument = (previous: unknown, value: unknown): boolean =>
  typeof previous === "string" &&
  secretFlag.test(previous) &&
  typeof value === "string" &&
  !/^(-|$)/.test(value) &&
  !isPlaceholder(value)
