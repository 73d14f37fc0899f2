import { readFileSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { behindTls, certificate, useCompanyProxy } from "../support/company-network.ts"
import { callEvents, ndjson } from "../support/events.js"
import { makeMachine, until } from "../support/machine.js"
import { filesWith, serve } from "../support/traces.ts"

const policy = "rules: []\n"
const asRelay = ({ method, body }) =>
  method === "GET"
    ? [200, policy, { "content-type": "application/yaml" }]
    : [200, JSON.stringify({ accepted: String(body).trim().split("\n").length })]

/** A laptop whose relay, collector and webhook have names that only the proxy knows. */
const makeOffice = async (options = {}) => {
  const [relay, collector, webhook] = [await serve(asRelay), await serve(() => [200]), await serve(() => [200])]
  const ports = {
    "relay.example.test:443": await behindTls(relay.url),
    "otel.example.test:443": await behindTls(collector.url),
    "chat.example.test:443": await behindTls(webhook.url)
  }
  const proxy = await useCompanyProxy(ports, { login: "ann:p@ssword", ...options })
  const laptop = makeMachine()
  onTestFinished(laptop.dispose)
  const settings = {
    forward: { url: "https://relay.example.test", token: "made-up-token" },
    otlp: { endpoint: "https://otel.example.test" },
    notify: { webhook: "https://chat.example.test/hook" }
  }
  laptop.write("home/.hookline/config.yaml", JSON.stringify(settings))
  const env = {
    https_proxy: `${options.isSecure ? "https://" : ""}ann:p%40ssword@${proxy.host}`,
    NODE_EXTRA_CA_CERTS: certificate().cert
  }
  return { relay, collector, webhook, proxy, laptop, env }
}

const posted = ({ requests }) => requests.filter(({ path }) => /events|traces|hook/.test(path))
const record = (machine) => machine.hookline(["ingest"], { input: ndjson(callEvents({ session: "s", calls: 1 })) })

const takeTurn = async (laptop, hooks, env) => {
  await laptop.fire(hooks.UserPromptSubmit, { hook_event_name: "UserPromptSubmit", session_id: "s1", prompt: "Hi" })
  await laptop.fire(hooks.Stop, { hook_event_name: "Stop", session_id: "s1" }, { env })
}

it("delivers from a hook's drain through the proxy that `init` saved", async () => {
  const { relay, collector, webhook, proxy, laptop, env } = await makeOffice()
  // The drain starts in another folder.
  laptop.write("project/ca.pem", readFileSync(env.NODE_EXTRA_CA_CERTS))
  const { stderr } = await laptop.hookline(["init", "--source", "claude"], {
    env: { ...env, NODE_EXTRA_CA_CERTS: "ca.pem" }
  })
  expect(stderr).toContain("HTTPS_PROXY, NODE_EXTRA_CA_CERTS")
  expect(laptop.read("home/.hookline/policy-team.yaml")).toBe(policy)
  await takeTurn(laptop, await laptop.install("claude"), {})
  await until(() => [relay, collector, webhook].every((server) => posted(server).length > 0), "all three to be told")
  expect(posted(relay)[0].headers).toMatchObject({
    authorization: "Bearer made-up-token",
    "user-agent": `hookline/${(await laptop.ok("--version")).trim()}`
  })
  expect(proxy.tunnelled()).not.toContain("made-up-token")
  expect(filesWith(laptop.hooklineHome, "ssword")).toEqual(["variables.json"])
})

it.each([false, true])(
  "flushes with the saved authority in a shell that has no variables (TLS to the proxy: %s)",
  async (isSecure) => {
    const { relay, laptop, env } = await makeOffice({ isSecure })
    await laptop.hookline(["init", "--source", "claude"], { env })
    await record(laptop)
    await laptop.ok("flush")
    expect(posted(relay)).toHaveLength(1)
  }
)

it("delivers from a hook's drain through the agent's own proxy, which is reached by TLS", async () => {
  const { relay, laptop, env } = await makeOffice({ isSecure: true })
  const settings = laptop.read("home/.hookline/config.yaml")
  laptop.remove("home/.hookline/config.yaml")
  const hooks = await laptop.install("claude")
  laptop.write("home/.hookline/config.yaml", settings)
  await takeTurn(laptop, hooks, env)
  await until(() => posted(relay).length > 0, "the events to arrive")
})

it("keeps the events that a proxy refuses, and never shows its password", async () => {
  const { relay, proxy, laptop, env } = await makeOffice()
  await record(laptop)
  const wrong = { ...env, https_proxy: `http://ann:old-password@${proxy.host}`, DEBUG: "*" }
  const flushed = await laptop.hookline(["flush"], { env: wrong })
  const doctor = await laptop.hookline(["doctor"], { env: wrong })
  expect(flushed.status).toBe(1)
  for (const { stdout, stderr } of [flushed, doctor]) {
    expect(stdout).toContain(`The proxy ${proxy.host} answered 407 for relay.example.test.`)
    expect(stdout + stderr).not.toMatch(/old-password|YW5u/)
  }
  expect(filesWith(laptop.hooklineHome, "old-password")).toEqual([])
  expect((await laptop.hookline(["flush"], { env })).status).toBe(0)
  expect(posted(relay)).toHaveLength(1)
})

it("connects directly where NO_PROXY says so, or where a saved proxy is gone", async () => {
  const { relay, proxy, laptop, env } = await makeOffice()
  const forward = { url: `https://relay.example.test:${await behindTls(relay.url)}`, token: "made-up-token" }
  laptop.write("home/.hookline/config.yaml", JSON.stringify({ forward }))
  const away = {
    NODE_EXTRA_CA_CERTS: certificate().cert,
    ...laptop.preloading(
      'const dns = require("node:dns"), { lookup } = dns',
      'dns.lookup = (name, ...rest) => lookup(name === "relay.example.test" ? "127.0.0.1" : name, ...rest)'
    )
  }
  const flush = (more) => laptop.hookline(["flush", "--resend", "--timeout", "2"], { env: { ...away, ...more } })
  await record(laptop)
  const { stderr } = await laptop.hookline(["init", "--source", "claude"], { env })
  expect(stderr).toContain("add relay.example.test to NO_PROXY")
  expect((await flush({})).stdout).toContain("answered 403")
  expect((await flush({ no_proxy: "other.test, .example.test" })).status).toBe(0)
  proxy.stop()
  expect((await flush(env)).stdout).toContain(`The proxy ${proxy.host} cannot be reached`)
  expect(posted(relay)).toHaveLength(1)
  expect((await flush({})).status).toBe(0)
  expect(posted(relay)).toHaveLength(2)

  await laptop.hookline(["init", "--source", "claude"], { env: { ...away, HTTPS_PROXY: "" } })
  expect(laptop.read("home/.hookline/variables.json")).not.toContain("PROXY")
})
