// How a browser gets its token from `hookline ui`, and gives it up.
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs"
import { dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest"
import { launchBrowser } from "../support/browser.js"
import { openDashboard } from "../support/dashboard.ts"
import { cli, repository, until } from "../support/machine.js"
import { createToken } from "../support/relay.js"
import { useMachine } from "../support/use-machine.ts"

let browser: Awaited<ReturnType<typeof launchBrowser>>
beforeAll(async () => {
  browser = await launchBrowser()
})
afterAll(() => browser.close())

const button = (page, name) => page.getByRole("button", { name, exact: true })
const signedOut = (page) => page.getByRole("heading", { name: "Sign in to hookline" }).waitFor()
const tokenOf = (page) => page.evaluate(() => localStorage.getItem("hookline.token"))
const statusOf = async (url, token) =>
  (await fetch(`${url}/v1/me`, { headers: { authorization: `Bearer ${token}` } })).status

const addProgram = (machine, name, script) => {
  machine.write(`bin/${name}`, `#!/bin/sh\n${script}\n`)
  chmodSync(join(machine.root, "bin", name), 0o755)
  machine.env.PATH = `${machine.root}/bin:${machine.env.PATH}`
}

const openTab = async (page, address) => {
  const tab = await page.context().newPage()
  await tab.goto(address)
  await button(tab, "Sign out").waitFor()
  return tab
}

it("ends the token, the other tab and its chat's running and queued turns at signing out", async () => {
  const machine = useMachine()
  const fake = join(repository, "test/support/fake-cursor.cjs")
  addProgram(machine, "cursor-agent", `FAKE_CURSOR_ACP=1 exec "${process.execPath}" "${fake}" "$@"`)
  const { page, url } = await openDashboard(browser, machine)
  const token = await tokenOf(page)
  const headers = { authorization: `Bearer ${await createToken(machine, "script", "admin")}` }
  const ask = async (path, body) =>
    (await fetch(url + path, { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) })).text()
  const { id: scripted } = JSON.parse(await ask("/session", { agent: "cursor" }))
  await ask(`/session/${scripted}/prompt_async`, { parts: [{ type: "text", text: "wait for the script" }] })

  const tab = await openTab(page, `${url}/#/chat`)
  await tab.getByRole("radio", { name: /Cursor/ }).check()
  await button(tab, "Start the chat").click()
  for (const [prompt, shown] of [
    ["run make", button(tab, "Allow once")],
    ["run later", tab.getByText("Queued")]
  ]) {
    await tab.getByLabel("Prompt").fill(prompt)
    await tab.keyboard.press("Enter")
    await shown.waitFor()
  }

  await button(page, "Sign out").click()
  await Promise.all([page, tab].map(signedOut))
  await until(async () => (await statusOf(url, token)) === 401, "the token to end")
  await expect
    .poll(async () => Object.keys(JSON.parse(await ask("/session/status"))), { timeout: 20_000 })
    .toEqual([scripted])
  expect(await ask("/permission")).toBe("[]")
  const told = readdirSync(machine.home).flatMap((name) =>
    name.startsWith("chat-") ? machine.read(`home/${name}`) : []
  )
  expect(told.sort()).toEqual(['"run make"\n', '"wait for the script"\n'])
  expect(await machine.json("token", "list")).toMatchObject([{ name: "script" }])
})

it("leaves no token behind when a second link signs the same browser in", async () => {
  const machine = useMachine()
  const { page, url } = await openDashboard(browser, machine)
  const first = await tokenOf(page)
  const second = machine.hookline(["ui", "--no-open", "--port", "0"])
  const link = await new Promise((resolve) => second.child.stdout.once("data", resolve))
  second.child.kill()
  await second
  const tab = await openTab(page, url + new URL(String(link)).hash)
  await until(async () => (await statusOf(url, first)) === 401, "the first token to end")
  await page.getByRole("link", { name: "Sessions" }).click()
  await page.getByRole("heading", { name: "Sessions" }).waitFor()
  await button(page, "Sign out").click()
  await signedOut(tab)
  await expect.poll(() => machine.json("token", "list"), { timeout: 20_000 }).toEqual([])
})

it("forgets a pasted token in every tab, and says whenever a token is still valid", async () => {
  const machine = useMachine()
  const { page, url, audit, interrupt } = await openDashboard(browser, machine)
  await interrupt(async () => {
    await button(page, "Sign out").click()
    await page.getByText(/could not be told.*hookline token revoke browser-\w+/).waitFor()
  })
  const pasted = await createToken(machine, "team", "admin")
  await page.getByLabel("Token").fill(pasted)
  await page.keyboard.press("Enter")
  await button(page, "Sign out").waitFor()
  const tab = await openTab(page, `${url}/#/live`)
  await button(page, "Sign out").click()
  await signedOut(tab)
  await page.getByText(/that you pasted.*still valid.*hookline token revoke team/).waitFor()
  await audit()
  expect([await tokenOf(tab), await statusOf(url, pasted)]).toEqual([null, 200])
})

/** Runs `ui` on a terminal, and gives the arguments that it passed to an opener. */
const startOnTerminal = async (machine, opener) => {
  addProgram(machine, opener, `printf '%s\\n' "$@" > "$TMPDIR/part" && mv "$TMPDIR/part" "${machine.root}/opened"`)
  const command = `exec "${process.execPath}" "${cli}" ui --port 0`
  const running = machine.run("script", ["-qec", command, "/dev/null"], { input: null })
  const stop = () => {
    running.child.stdin.write("\x03")
    return running
  }
  onTestFinished(stop)
  await until(() => machine.has("opened"), "the opener")
  return { args: machine.read("opened").trim().split("\n"), stop }
}

it("gives the opener a private file in place of the code, and removes it once the browser has signed in", async () => {
  const machine = useMachine()
  const { args, stop } = await startOnTerminal(machine, "xdg-open")
  const [file] = args
  expect(args).toEqual([expect.stringMatching(/\.html$/)])
  expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700])
  const [code] = /hkl_\w+/.exec(readFileSync(file, "utf8"))
  expect(file).not.toContain(code.slice(4))
  const page = await browser.newPage()
  await page.goto(pathToFileURL(file).href, { waitUntil: "commit" })
  await page.getByRole("heading", { name: "Status" }).waitFor()
  await until(() => !existsSync(dirname(file)), "the file to go")
  await page.close()
  expect((await stop()).stdout).toContain(`#sign-in=${code}`)
})

it("puts the file where a snap can read it, removes it at the end, and clears away what a killed run left", async () => {
  const machine = useMachine()
  const left = { "old/sign-in.html": 11, "recent/sign-in.html": 1, "own/notes.txt": 11 }
  for (const [path, minutes] of Object.entries(left)) {
    machine.write(`home/hookline-sign-in-${path}`, "")
    const time = new Date(Date.now() - minutes * 60_000)
    utimesSync(dirname(join(machine.home, `hookline-sign-in-${path}`)), time, time)
  }
  machine.write("home/snap/firefox/common/file", "")
  const { args, stop } = await startOnTerminal(machine, "xdg-open")
  expect(args[0].replace(machine.home, "~")).toMatch(/^~\/hookline-sign-in-\w+\/sign-in\.html$/)
  await stop()
  const folders = readdirSync(machine.home).filter((name) => name.startsWith("hookline-"))
  expect(folders.sort()).toEqual(["hookline-sign-in-own", "hookline-sign-in-recent"])
})

it("gives Windows the file's path as it is known there, under WSL", async () => {
  const machine = useMachine()
  // WSL is told by its kernel's name, outside a container. Its settings say where the drives of Windows are.
  machine.write(
    "wsl.cjs",
    `const fs = require("node:fs")
    require("node:os").release = () => "6.6.0-microsoft-standard-WSL2"
    const moved = { "/etc/wsl.conf": __dirname + "/wsl.conf", "/.dockerenv": "", "/run/.containerenv": "", "/proc/self/cgroup": "" }
    for (const [owner, name] of [[fs, "statSync"], [fs, "readFileSync"], [fs.promises, "access"], [fs.promises, "readFile"]]) {
      const real = owner[name]
      owner[name] = (path, ...rest) => real(moved[path] ?? path, ...rest)
    }`
  )
  machine.write("wsl.conf", `[automount]\nroot = ${machine.root}/bin/\n`)
  machine.env.NODE_OPTIONS = `--require ${machine.root}/wsl.cjs`
  addProgram(machine, "wslpath", String.raw`echo "//wsl.localhost/Debian$2" | tr / '\\'`)
  const { args } = await startOnTerminal(machine, "c/Windows/System32/WindowsPowerShell/v1.0/powershell.exe")
  expect(Buffer.from(args.at(-1), "base64").toString("utf16le")).toMatch(
    /Start '\\\\wsl\.localhost\\Debian\\.*\\sign-in\.html'$/
  )
})
