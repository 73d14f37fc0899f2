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
  /AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  /eyJ[\w-]{8,2048}\.eyJ[\w-]{8,}(?:\.[\w-]*)?/ // JSON web tokens
]
// In JSON text that was never parsed, a line may begin with the two characters `\n`.
const token = new RegExp(`(?:\\b|(?<=\\\\[nrt]))(?:${prefixed.map(({ source }) => source).join("|")})`, "g")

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

/** Credentials known by what stands before them, which is the first group and stays. */
const introduced = [
  /(:\/\/[^\s:/@"']{0,200}:)[^\s/"']{1,200}(?=@)/g,
  /((?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/)[\w/-]{20,}/g,
  /((?:authorization["'\\]{0,2}[:=] ?["'\\]{0,2}(?:bearer|basic|token) |bearer (?=[\w.~+/=-]{0,64}\d)))[\w.~+/=-]{8,}/gi,
  /(curl\b[^\n]{0,200}? (?:-u|--user) ?["']?[^\s:"']{1,100}:)(?!\$)[^\s"']+/g,
  /( --(?:password|token|api-key|secret) )(?![-$<[])[^\s"']{6,}/g
]

const secretName =
  "pass(?:word|wd|phrase)|secret|token|credentials?|(?:api|access|secret|private|account|signing|encryption)[_-]?key"

const assignment = new RegExp(
  `((?:${secretName})\\\\?["']?)([ \\t]{0,3}[:=][ \\t]{0,3})(?:(\\\\?["'])([^"'\\\\\\n]{4,})|([^\\s"'\\\\,;&]{4,}))`,
  "gi"
)

const isPlaceholder = (value: string): boolean => /^([$<{[%=]|\*+$|(true|false|null|none)$)/i.test(value)

/** `token = getToken()` and `password: string` are code. A bare value must be assigned tightly, or have a digit. */
const isBareSecret = (separator: string, value: string): boolean =>
  !/[(<[]/.test(value) && !/^\d{1,5}$/.test(value) && (separator === "=" || /\d/.test(value))

const redactAssignment = (match: string, name: string, separator: string, quote = "", quoted = "", bare = "") =>
  isPlaceholder(quoted || bare) || (bare && !isBareSecret(separator, bare))
    ? match
    : name + separator + quote + redacted

/** One pass that clears most texts. */
const suspect = new RegExp([privateKey, ...introduced, assignment].map(({ source }) => source).join("|"), "i")

/** The text with the secrets in it replaced. Hashes and UUIDs stay, since nothing is judged by its entropy. */
export const redactText = (text: string): string => {
  if (text.length < 10) return text
  const hasToken = mayHoldToken(text)
  if (!hasToken && !suspect.test(text)) return text
  let result = text.replace(privateKey, redacted)
  if (hasToken) result = result.replace(token, redacted)
  for (const pattern of introduced) result = result.replace(pattern, `$1${redacted}`)
  return result.replace(assignment, redactAssignment)
}

const secretKey = new RegExp(`(?:${secretName}|^authorization|cookie)$`, "i")

/** Whether a JSON property holds a secret, going by its name. */
export const isSecretProperty = (key: string, value: unknown): boolean =>
  typeof value === "string" && value !== "" && secretKey.test(key) && !isPlaceholder(value)
