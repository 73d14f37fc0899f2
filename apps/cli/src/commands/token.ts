import { rotateOnRelay, withRecord } from "@hookline/record"
import { Store, type Token } from "@hookline/store"
import * as Effect from "effect/Effect"
import { type CliCommand, defineCommand, withSubcommands } from "../command.ts"
import { UsageError } from "../errors.ts"
import { argument, choiceFlag, jsonFlag, textFlag } from "../flags.ts"
import { minuteOr } from "../output/format.ts"
import { print, printJson, say } from "../output/print.ts"
import { type Column, table } from "../output/table.ts"
import { loadRelay } from "../serving.ts"

const name = argument("name", "The machine or person that holds it")

const keepIt = "Keep it now: only its hash is stored."

const create = defineCommand(
  {
    name: "create",
    summary: "Make a token and print it, this once",
    details: "What is sent with it is recorded under its name. A name such as USER@MACHINE also fixes the user.",
    examples: ["hookline token create build-7 --role ingest", "hookline token create wallboard --role read"]
  },
  { name, role: choiceFlag("role", ["ingest", "read", "admin"], "What it may do"), json: jsonFlag },
  ({ name, role, json }) =>
    Effect.gen(function* () {
      if (!role)
        return yield* new UsageError({ message: "Give --role: ingest sends, read looks, admin does both and chats." })
      const [orphans, token] = yield* withRecord(
        Effect.zip(
          Effect.flatMap(Store, ({ tokens }) => tokens.orphans),
          (yield* loadRelay).createToken(name, role)
        )
      )
      yield* json ? printJson({ name, role, token }) : print(token)
      yield* say(keepIt)
      if (role !== "read" && orphans.length > 0 && !orphans.includes(name))
        yield* say(
          `Some machines have events here and no token, such as ${orphans.slice(0, 3).join(", ")}. If this is for one of them, ` +
            "use that name instead. Under a new name, what it sends again counts twice."
        )
    })
)

const rotate = defineCommand(
  {
    name: "rotate",
    summary: "Replace a token with a new one of the same name and role, and print it",
    details: "The old one stops at once, on every relay. What its machine sends again counts once.",
    examples: ["hookline token rotate build-7"]
  },
  {
    name,
    relay: textFlag("relay", "URL", "Do it on this relay, with an admin's token in HOOKLINE_RELAY_TOKEN"),
    json: jsonFlag
  },
  ({ name, relay, json }) =>
    Effect.gen(function* () {
      const rotated =
        relay === undefined
          ? yield* withRecord((yield* loadRelay).rotateToken(name))
          : yield* rotateOnRelay(relay, name)
      yield* json ? printJson(rotated) : print(rotated.token)
      yield* say(`${keepIt} The old one has stopped.`)
    })
)

const columns: ReadonlyArray<Column<Token>> = [
  { title: "name", cell: ({ name }) => name },
  { title: "role", cell: ({ role }) => role },
  { title: "last used", cell: ({ lastUsedAt }) => minuteOr(lastUsedAt, "never") },
  { title: "created", cell: ({ createdAt }) => minuteOr(createdAt, ""), optional: true },
  { title: "expires", cell: ({ expiresAt }) => minuteOr(expiresAt, "never"), optional: true }
]

const showAll = ({ json }: { readonly json?: boolean }) =>
  Effect.gen(function* () {
    const tokens = yield* withRecord((yield* loadRelay).listTokens)
    if (json) return yield* printJson(tokens)
    yield* tokens.length > 0
      ? print(table(tokens, columns))
      : say("There is no token. `hookline token create` makes one.")
  })

const list = defineCommand(
  { name: "list", summary: "List the tokens, and when each was last used", examples: ["hookline token list"] },
  { json: jsonFlag },
  showAll
)

const revoke = defineCommand(
  { name: "revoke", summary: "Stop a token at once, on every relay", examples: ["hookline token revoke build-7"] },
  { given: argument("name", "Its name, or the token itself") },
  ({ given }) =>
    Effect.flatMap(loadRelay, ({ revokeToken }) => withRecord(revokeToken(given))).pipe(
      Effect.flatMap((name) =>
        say(`Revoked ${name}. If its machine gets another, use the same name, so that nothing counts twice.`)
      )
    )
)

const about = {
  name: "token",
  summary: "Make, list, rotate and revoke the relay's tokens",
  examples: [...create.examples, ...rotate.examples, ...revoke.examples]
}

export const token: CliCommand = withSubcommands(defineCommand(about, {}, showAll), [create, list, rotate, revoke])
