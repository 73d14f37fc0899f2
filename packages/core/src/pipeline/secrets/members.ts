// Secrets that are named only by the map that holds them, as in `{"secrets": {"db": …}}`.

import { isSecretValue } from "./judge.ts"
import { isIdentifierName } from "./names.ts"
import type { Rule } from "./rules.ts"
import { endOf, matchFrom, nextLine, type Span } from "./spans.ts"
import { readValue } from "./values.ts"

const maps = "secrets|passwords|tokens|credentials|api[_-]?keys|stringData"
const mapName = new RegExp(`(?:${maps})$`, "i")

/** Whether an object of this name is a map of secrets. */
export const holdsSecrets = (name: string): boolean => mapName.test(name)

/** Whether a property of such a map holds one. */
export const isSecretMember = (owner: string, name: string, value: unknown): boolean =>
  typeof value === "string" &&
  !isIdentifierName(name) &&
  isSecretValue(value, { name: owner, strength: "possible", form: "literal" })

const member = new RegExp(
  `(?:[{,]?${nextLine}([ \\t]{1,80})|[{,] ?)["']?([\\w.-]{1,100})["']? ?(?:=>|[:=]) ?` +
    /("[^"\n]{0,500}"|'[^'\n]{0,500}'|[^\s,{}]{1,500})/.source,
  "y"
)

const innerMap = new RegExp(`(?:${maps})["']?[:=]$`, "i")

const mostMembers = 100

/** The generated values in a map of secrets, in JSON, YAML or code. */
export const memberRule: Rule = {
  cues: ["secrets", "passwords", "tokens", "credentials", "api", "stringData"],
  pattern: new RegExp(`(${maps})["']? ?[:=] ?(?=[{\\r\\n])`, "iy"),
  read: (match) => {
    const [text, owner = ""] = [match.input, match[1]]
    const spans: Array<Span> = []
    let field = matchFrom(member, text, endOf(match))
    const depth = field?.[1]
    for (let count = 0; field && field[1] === depth && count < mostMembers; count++) {
      const [, , name = "", value = ""] = field
      // A map within this one has its own match.
      if (innerMap.test(value)) break
      if (!isIdentifierName(name)) {
        spans.push(...readValue(text, endOf(field) - value.length, { name: owner, strength: "possible", form: "code" }))
      }
      field = matchFrom(member, text, endOf(field))
    }
    return spans
  }
}
