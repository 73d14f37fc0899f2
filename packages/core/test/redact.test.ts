import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { describe, expect, it } from "vitest"
import { batch, capture, redactEvent, redactText } from "../src/index.ts"
import { observed, requested, shell } from "./events.ts"

// Made up here, in pieces, so that no scanner takes this file for a leak.
const fill = (length, alphabet = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7") => alphabet.repeat(9).slice(0, length)
const hex = (length) => fill(length, "0a1b2c3d4e5f")

const secrets = {
  "AWS key id": ["", `AKIA${fill(16, "AB3DE6GH")}`],
  "AWS secret": ["aws_secret_access_key = ", `${fill(20)}/${fill(19)}`],
  GitHub: ["", `ghp_${fill(36)}`],
  "GitHub, fine-grained": ["", `github_pat_${fill(22)}_${fill(59)}`],
  GitLab: ["", `glpat-${fill(20)}`],
  OpenAI: ["", `sk-proj-${fill(48)}`],
  Anthropic: ["", `sk-ant-api03-${fill(80)}`],
  Stripe: ["", `sk_live_${fill(24)}`],
  Slack: ["", `xoxb-1234567890-${fill(24)}`],
  "Slack webhook": ["https://hooks.slack.com/services/", `T0000/B0000/${fill(24)}`],
  Google: ["", `AIza${fill(35)}`],
  npm: ["", `npm_${fill(36)}`],
  PyPI: ["", `pypi-${fill(60)}`],
  "Hugging Face": ["", `hf_${fill(34)}`],
  SendGrid: ["", `SG.${fill(22)}.${fill(43)}`],
  Twilio: ["", `SK${hex(32)}`],
  DigitalOcean: ["", `dop_v1_${hex(64)}`],
  Vault: ["", `hvs.${fill(30)}`],
  JWT: ["", `eyJ${fill(20)}.eyJ${fill(30)}.${fill(43)}`],
  "private key": ["-----BEGIN RSA PRIVATE KEY-----\n", fill(64)],
  "URL password": ["postgres://app:", "s3cr3tpw", "@db/shop"],
  "bearer token": ["Authorization: Bearer ", fill(30)],
  "basic auth": ["curl -s -u admin:", "hunter22"],
  variable: ["export DB_PASSWORD=", "correcthorse"],
  "quoted variable": ['API_KEY="', "two words", '"'],
  JSON: ['{"client_secret": "', "plainword", '"}'],
  flag: ["login --password ", "hunter22"],
  "quoted flag": ['login --password "', "hunter22", '"'],
  "longer flag": ["login --client-secret ", "hunter22"],
  "quote in a value": ["PASSWORD=\"it's-", "hunter22", '"'],
  "backslash in a value": ["PASSWORD='a\\b", "hunter22", "'"],
  "dollar in a value": ["PASSWORD='$2b$", "hunter22", "'"],
  "punctuation in an env file": ["DB_PASSWORD=a(b,c&", "hunter22", "\n"],
  "second in a query": ["/?token=none&password=", "hunter22", "\n"],
  "short name": ["DB_PASS=", "hunter22"],
  Rails: ["SECRET_KEY_BASE=", hex(64)],
  npmrc: ["//registry.example/:_auth=", fill(24)],
  YAML: ["  password: ", "correcthorse", "\n"],
  aligned: ['password        = "', "hunter22", '"'],
  Go: ['password := "', "hunter22", '"'],
  PHP: ["'password' => '", "hunter22", "'"],
  typed: ['const apiKey: string = "', "hunter22", '"'],
  subscript: ['os.environ["API_KEY"] = "', "hunter22", '"'],
  XML: ["<password>", "hunter22", "</password>"],
  netrc: ["machine example.com login me password ", "hunter22"],
  MySQL: ["mysql -uroot -p", "hunter22"],
  sshpass: ["sshpass -p ", "hunter22"],
  Docker: ["docker login -u me -p ", "hunter22"],
  "aws configure": ["aws configure set aws_secret_access_key ", fill(40)],
  cookie: ["Cookie: theme=dark; sid=", fill(24)],
  "authorization with no scheme": ["Authorization: ", fill(24)],
  "token as a URL's user": ["https://", hex(40), "@example.com/shop.git"],
  "slash in a URL password": ["postgres://app:ab/", "hunter22", "@db/shop"],
  "token in colour": ["\x1b[1;32m", `ghp_${fill(36)}`],
  "token after a percent escape": ["next=a%3D", `ghp_${fill(36)}`],
  Azure: ["AccountName=a;AccountKey=", `${fill(86)}==`]
}

describe.each(Object.entries(secrets))("%s", (_, [before, secret, after = ""]) => {
  const text = `first\n${before}${secret}${after} last`

  it("is redacted in every field, and in JSON that was never parsed", () => {
    const event = requested(shell(text, { input: { [text]: [text] }, output: text }), "hook", { text, raw: { text } })
    expect(JSON.stringify(redactEvent(event))).not.toContain(secret)
    expect(redactText(JSON.stringify({ text }))).not.toContain(secret)
    expect(redactText(redactText(text))).toBe(redactText(text))
  })
})

it.each([
  `commit ${hex(40)}`,
  "session 5e253d5d-5c8b-4508-8036-98d7004c377b",
  "const token = getToken(request)",
  "password: string",
  "password: hashedPassword",
  "token: next",
  "tokens.map(token => token.utf8)",
  'login --password "$PASSWORD"',
  "psql --no-password shopping",
  "mysql -u root -p shopping",
  "docker run -p 8080:80 nginx",
  "OLDPWD=/home/dev first_pass=layout use_auth=oauth2",
  "export API_KEY=$MY_KEY",
  '"input_tokens": 1532000, "max_tokens": 4096',
  "git checkout task-runner-for-the-nightly-builds",
  "pip install sk-learn-is-not-the-package-name",
  "https://example.com:8080/a@b"
])("leaves %s readable", (text) => {
  expect(redactText(text)).toBe(text)
})

it("redacts a property by its name, and keeps what events are matched by", () => {
  const event = requested(shell("ls", { input: { password: "x", tokens: 5 } }))
  expect(redactEvent(event)).toEqual({
    ...event,
    tool: { ...event.tool, input: { password: "[REDACTED]", tokens: 5 } }
  })
})

it("redacts a value that its neighbour names, and a password that is a number", () => {
  const input = (secret, pin) => ({
    env: [
      { name: "API_KEY", value: secret },
      { name: "MODE", value: "test" }
    ],
    args: ["--token", secret, "--port", "80"],
    password: pin
  })
  const event = requested(shell("ls", { input: input("hunter22", 123456) }))
  expect(redactEvent(event).tool?.input).toEqual(input("[REDACTED]", "[REDACTED]"))
})

it("gets through megabytes of near misses", () => {
  for (const unit of [
    "a",
    "sk-",
    "eyJ",
    "://a:",
    "token=",
    "curl ",
    "mysql ",
    "token=a&",
    "token='\\",
    "bearer ",
    "-----BEGIN PRIVATE KEY-----",
    'secret="'
  ]) {
    expect(redactText(`${unit.repeat(2e6 / unit.length)}\n`).length).toBeGreaterThan(0)
  }
})

describe("the pipeline", () => {
  const events = [
    observed({ type: "prompt.submitted", text: "private", title: "private", novel: "private", raw: "private" }),
    requested(shell("private", { input: "private" })),
    requested({ name: "Read", kind: "read", paths: ["/private"] }),
    requested({ name: "Grep", kind: "search" })
  ]
  const through = async (operator) =>
    Array.from(await Effect.runPromise(Stream.runCollect(operator(Stream.fromIterable(events)))))

  it("tracks tools by name or kind, and keeps other events", async () => {
    expect((await through(capture({ track_tools: ["shell", "READ"] }))).map(({ tool }) => tool?.name)).toEqual([
      undefined,
      "sh",
      "Read"
    ])
  })

  it("keeps no content with `capture: metadata`, not even in a field that it does not know", async () => {
    const kept = await through(capture({ capture: "metadata" }))
    expect(kept.map(({ id }) => id)).toEqual(events.map(({ id }) => id))
    expect(JSON.stringify(kept)).not.toContain("private")
  })

  it("batches in order", async () => {
    expect(await through(batch({ size: 3 }))).toEqual([events.slice(0, 3), events.slice(3)])
  })
})

it("finds the shortest token wherever it starts and ends", () => {
  const shortest = `xoxb-${"1".repeat(10)}`
  for (let length = 0; length < 40; length++) {
    const before = "an uncharacteristically long é word, ".slice(0, length).replace(/\w$/, " ")
    for (const after of ["", " and more"]) {
      expect(redactText(before + shortest + after)).toBe(`${before}[REDACTED]${after}`)
    }
  }
})
