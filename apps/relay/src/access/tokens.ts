import { randomBytes } from "node:crypto"
import { hashToken, Store, type StoreError, type Token } from "@hookline/store"
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import { RelayError } from "../errors.ts"
import { isGone } from "../patience.ts"

/** `ingest` sends, `read` looks, and `admin` does both and chats. */
export const roles = ["ingest", "read", "admin"] as const
/** What a token may do. `admin` includes the others. */
export type Role = (typeof roles)[number]

/** The role of a one-time code, which can only be exchanged for a browser's token. */
export const signInRole = "sign-in"

type Issued = Effect.Effect<string, RelayError | StoreError, Store>

const newSecret = (): string => `hkl_${randomBytes(32).toString("hex")}`

const issue = (name: string, role: string, lifetime?: Duration.DurationInput): Issued =>
  Effect.gen(function* () {
    const token = newSecret()
    const now = yield* Clock.currentTimeMillis
    const expiresAt = lifetime === undefined ? undefined : new Date(now + Duration.toMillis(lifetime)).toISOString()
    if (yield* (yield* Store).tokens.add({ name, role, hash: hashToken(token), expiresAt })) return token
    return yield* new RelayError({
      message: `There is a token named "${name}". \`hookline token rotate ${name}\` gives its holder a new one. For another holder, choose another name.`
    })
  })

/** Makes a token and gives its text, which is not stored. Its name is the machine's in all that it sends. */
export const createToken = (name: string, role: Role): Issued =>
  /^(?!hkl_)[a-z\d][\w.@-]{0,99}$/i.test(name)
    ? issue(name, role)
    : Effect.fail(
        new RelayError({
          message: "A token's name has up to 100 letters, digits and . _ @ -, and starts with neither a sign nor hkl_."
        })
      )

/** A token with its text, which is not stored. */
export interface RotatedToken extends Pick<Token, "name" | "role"> {
  readonly token: string
}

/** Gives a token a new text, and stops the old one. The name stays, so what its machine sends again counts once. */
export const rotateToken = (name: string): Effect.Effect<RotatedToken, RelayError | StoreError, Store> =>
  Effect.gen(function* () {
    const token = newSecret()
    const replaced = yield* (yield* Store).tokens.replace(name, hashToken(token))
    if (replaced) return { name, role: replaced.role, token }
    // Not quoted, since it may be a token's text.
    return yield* new RelayError({
      message:
        "No token has that name. `hookline token list` shows them. If it was revoked, create it again under the same name."
    })
  })

/** Revokes a token by its name or its text, and gives its name. */
export const revokeToken = (given: string): Issued =>
  Effect.gen(function* () {
    const { tokens } = yield* Store
    const name = (yield* tokens.find(hashToken(given)))?.name ?? given
    if (yield* tokens.remove(name)) return name
    return yield* new RelayError({ message: `There is no token "${name}". \`hookline token list\` shows them.` })
  })

const unique = (prefix: string): string => `${prefix}-${randomBytes(4).toString("hex")}`

/** A link that signs one browser in as admin, once, within ten minutes. */
export interface SignInLink {
  readonly link: string
  /** Waits until it has been used or has expired. */
  readonly spent: Effect.Effect<void>
}

/** Makes a sign-in link to the relay at an address. */
export const createSignInLink = (url: string): Effect.Effect<SignInLink, RelayError | StoreError, Store> =>
  Effect.gen(function* () {
    const code = yield* issue(unique(signInRole), signInRole, "10 minutes")
    const isSpent = isGone((yield* Store).tokens.find(hashToken(code)))
    const spent = Effect.asVoid(Effect.repeat(Effect.delay(isSpent, "500 millis"), { until: (is) => is }))
    return { link: `${url}/#sign-in=${code}`, spent }
  })

/** What a browser gets for its code. */
export const createBrowserToken: Issued = Effect.suspend(() => issue(unique("browser"), "admin", "30 days"))

/** Whether `createBrowserToken` made it. A person's token may have such a name too, but never expires. */
export const isBrowserToken = ({ name, expiresAt }: Token): boolean =>
  name.startsWith("browser-") && expiresAt !== undefined

/** Every token in force, without the one-time codes. */
export const listTokens: Effect.Effect<ReadonlyArray<Token>, StoreError, Store> = Effect.flatMap(Store, ({ tokens }) =>
  Effect.map(tokens.list, (all) => all.filter(({ role }) => role !== signInRole))
)
