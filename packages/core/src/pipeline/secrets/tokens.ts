import { encodedMarker } from "./key-bodies.ts"
import { isRandom } from "./shapes.ts"
import { endOf, type Finder, findEach, matchFrom, type Span } from "./spans.ts"

/** Credentials that announce themselves by a prefix. Each must fit `shortestToken` and `tokenCharacters`. */
const prefixed = [
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b/, // AWS
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}/,
  /gl(?:pat|rt|dt|ptt|cbt|ft|ffct|imt|agent|oas|soat)-[\w-]{20,}(?:\.\w{2}\.?\w{7,9}\b)?/, // GitLab
  /sk-[\w-]{20,}/, // OpenAI, Anthropic, OpenRouter, DeepSeek
  /[sr]k_(?:live|test|prod)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/=]{20,}/, // Stripe
  /xox[abcdeoprs]-[A-Za-z0-9-]{10,}|xapp-\d-[A-Za-z0-9-]{10,}/, // Slack
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /npm_[A-Za-z0-9]{30,}|pypi-[\w-]{40,}/,
  /(?:hf|gsk|r8)_[A-Za-z0-9]{30,}|(?:xai|pplx)-[A-Za-z0-9]{30,}/, // model hosts
  /SG\.[\w-]{16,64}\.[\w-]{16,}|SK[0-9a-f]{32}\b|key-[0-9a-f]{32}\b/, // SendGrid, Twilio, Mailgun
  /do[opr]_v1_[0-9a-f]{40,}|dckr_pat_[\w-]{20,}|shp(?:at|ss|ca|pa)_[0-9a-f]{32}|dapi[0-9a-f]{32}/,
  /hv[sb]\.[\w-]{20,}|lin_api_\w{30,}|sbp_[0-9a-f]{40}|sntry[su]_[\w+/=]{30,}|ATATT3[\w=-]{30,}|glsa_\w{30,}/,
  /(?:nvapi|tvly|csk|fio-u|PMAK|NRAK|HRKU|xkeysib|xsmtpsib|pul)-[\w-]{27,}|lsv2_(?:pt|sk)_\w{32,}|pcsk_\w{40,}/,
  /(?:ntn|nfp|pnu|rubygems|bkua|sgp|figd|fo1|sb_secret|pscale_(?:tkn|pw|oauth))_[\w-]{30,}|tskey-[a-z]{3,6}-[\w-]{20,}/,
  /(?:glc_|fm2_|ops_eyJ|ABSK|AKCp|dp\.(?:pt|st|ct|sa)\.(?:\w{1,30}\.)?)[\w+/=]{40,}|sq0(?:atp|csp)-[\w-]{22,}/,
  /pat[A-Za-z0-9]{14}\.[0-9a-f]{64}|atlasv1\.[\w=-]{60,}/, // Airtable, Terraform Cloud
  new RegExp(`${encodedMarker}[A-Za-z0-9+/=]{4,}`),
  /hkl_[0-9a-f]{64}/, // our own relay
  /AGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  // JSON web tokens. A start just behind another would scan the same header again.
  /eyJ(?<!eyJ[\w-]{3,64})[\w-]{8,2048}\.eyJ[\w-]{8,}(?:\.[\w-]*)?/
]

/** V8 keeps a frame for each character of `x{20,}`, and overflows on megabytes. For `x{20}x*` it keeps none. */
const anyToken = prefixed
  .map(({ source }) => source)
  .join("|")
  .replace(/(\[[^\]]+\]|\\w)\{(\d+),\}/g, "$1{$2}$1*")

/** A percent escape ends in a letter or a digit, and may still stand before a token. */
const token = new RegExp(`(?<![A-Za-z\\d](?<!%[\\dA-F]{2}))(?:${anyToken})`, "g")

const wordRest = /[\w.+/=%-]*/y
const shortestToken = 15
const tokenCharacters = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w.+/=%-]/.test(String.fromCharCode(code)))
)

/** Branches and packages also begin with `sk-` and the like, but go on in words. */
const isPhrase = (match: string): boolean =>
  /^(?:sk|pypi|csk|pul|ntn|nfp)(?:[_-][A-Za-z\d]{1,15}){3,30}$/.test(match) &&
  !isRandom(match) &&
  !/^sk-(?:ant|proj)-/.test(match)

const tokensIn = (word: string, offset: number): ReadonlyArray<Span> =>
  findEach(token, word, (match) => (isPhrase(match[0]) ? [] : [[offset + match.index, offset + endOf(match)]]))

/** Credentials that are known by their vendor's prefix. */
export const findTokens: Finder = (text) => {
  const spans: Array<Span> = []
  const fits = (place: number) => text.charCodeAt(place) < 128 && tokenCharacters[text.charCodeAt(place)] === 1
  // Trying every prefix at every place is slow, so this leaps over the words that are too short to hold a token.
  for (let start = 0; start + shortestToken <= text.length; ) {
    let end = start + shortestToken - 1
    while (end >= start && fits(end)) end--
    if (end < start) {
      end = start + (matchFrom(wordRest, text, start)?.[0].length ?? 0)
      for (const span of tokensIn(text.slice(start, end), start)) spans.push(span)
    }
    start = end + 1
  }
  return spans
}
