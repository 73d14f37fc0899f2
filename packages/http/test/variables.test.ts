import * as Either from "effect/Either"
import { expect, it } from "vitest"
import { seeded } from "../../../test/support/seeded.js"
import { isExempt } from "../src/no-proxy.ts"
import { parseProxy, proxyVariablesIn } from "../src/proxy.ts"

it.each([
  ["example.test", "https://example.test", true],
  ["example.test", "https://a.b.example.test", true],
  ["example.test", "https://badexample.test", false],
  ["example.test", "https://example.test.other.test", false],
  [".example.test", "https://example.test", true],
  ["*.example.test", "https://relay.example.test.", true],
  [" other.test , Example.TEST. ", "https://relay.example.test", true],
  ["other.test example.test", "https://example.test", true],
  ["other.test;example.test", "https://example.test", true],
  ["https://example.test/", "https://example.test", true],
  ["example.test:443", "https://example.test", true],
  ["example.test:443", "http://example.test", false],
  ["example.test:8443", "https://a.example.test:8443", true],
  ["other.test,*", "https://example.test", true],
  ["*", "https://[2001:db8::1]", true],
  ["", "https://example.test", false],
  [",.,:,/,[],:443", "https://example.test", false],
  ["192.0.2.7", "https://192.0.2.7", true],
  ["192.0.2.7:80", "https://192.0.2.7", false],
  ["2.7", "https://192.0.2.7", false],
  ["192.0.*", "https://192.0.2.7", true],
  ["192.0.2.0/29", "https://192.0.2.7", true],
  ["192.0.2.0/29", "https://192.0.2.8", false],
  ["192.0.2.0/33", "https://192.0.2.0", false],
  ["0.0.0.0/0", "https://example.test", false],
  ["2001:DB8:0::1", "https://[2001:db8::1]", true],
  ["[2001:db8::1]:443", "https://[2001:db8::1]", true],
  ["2001:db8::/32", "https://[2001:db8::1]", true],
  ["2001:db8::/32", "https://192.0.2.7", false],
  ...["localhost", "127.0.0.2", "[::1]", "0.0.0.0", "app.localhost"].map((host) => ["", `http://${host}:4318`, true])
])("NO_PROXY=%j for %s: %s", (list, url, expected) => expect(isExempt(new URL(url), list)).toBe(expected))

it("prefers the lower-case variable, unless it is empty", () => {
  const env = { https_proxy: "a", HTTPS_PROXY: "b", http_proxy: "", HTTP_PROXY: ' "c" ', no_proxy: "" }
  expect(proxyVariablesIn(env)).toEqual({ HTTPS_PROXY: "a", HTTP_PROXY: "c", NO_PROXY: "" })
})

it.each([
  ["proxy.test:3128", "http://proxy.test:3128/", undefined],
  ["HTTPS://proxy.test/", "https://proxy.test/", undefined],
  ["[::1]:3128", "http://[::1]:3128/", undefined],
  ["ann:pw@proxy.test:3128", "http://proxy.test:3128/", "ann:pw"],
  ["http://CORP%5Cann:p%40ss%C3%A9@proxy.test", "http://proxy.test/", "CORP\\ann:p@ssé"],
  ["http://ann@corp.test:12#3/100%@proxy.test", "http://proxy.test/", "ann@corp.test:12#3/100%"],
  ["http://key@proxy.test", "http://proxy.test/", "key:"]
])("reads the proxy %s", (value, href, login) => {
  const proxy = Either.getOrThrow(parseProxy("HTTPS_PROXY", value))
  expect([proxy.url.href, proxy.login && Buffer.from(proxy.login.base64, "base64").toString()]).toEqual([href, login])
})

it("keeps any password out of what it shows, and reads any list", () => {
  const next = seeded(25)
  const pieces = ["@", ":", "/", "#", "?", "%", "\\", "[", "]", "*", ".", ",", " ", "12", "::1", "é", "://"]
  const noise = () => Array.from({ length: next(5) }, () => pieces[next(pieces.length)]).join("")
  for (let round = 0; round < 2000; round++) {
    const scheme = ["", "http://", "socks5://"][next(3)]
    const parsed = parseProxy("HTTPS_PROXY", `${scheme}ann:x${noise()}hunter${noise()}@proxy.test:3128`)
    const shown = Either.match(parsed, { onLeft: (fault) => fault, onRight: ({ url }) => url.href })
    expect(shown).toContain("proxy.test:3128")
    expect(shown).not.toContain("hunter")
    expect(isExempt(new URL("https://192.0.2.7"), `${noise()}${noise()},192.0.2.7`)).toBe(true)
  }
})
