import { expect, it } from "vitest"
import { asHtml, edit, prompt, render, reply, sessionOf, shell } from "./support.ts"

const work = sessionOf([
  prompt("hi"),
  prompt("Add tax to the cart"),
  { type: "thought", text: "Let me ponder" },
  shell("npm test", "failed", { error: "1 failing", exitCode: 1 }),
  shell("npm run lint", "failed", { error: "no such script" }),
  edit("/home/dev/shop/cart.ts", "const tax = 0", "const tax = 0.2"),
  edit("/home/dev/shop/refused.ts", "a", "b", "denied"),
  shell("npm test", "ok", { output: "3 passing" }),
  reply("It is **done**.")
])

it("has the prompts, the replies and the diffs in the open, the calls folded, and no thoughts", async () => {
  for (const page of [asHtml(await render(work)), await render(work, { format: "html" })]) {
    const open = page.replace(/<details>.*?<\/details>/gs, "")
    for (const text of ["Add tax to the cart", "It is <strong>done</strong>.", "-const tax = 0\n", "+const tax = 0.2"])
      expect(open).toContain(text)
    for (const text of ["npm test", "1 failing", "3 passing", "refused.ts"])
      expect([page.includes(text), open.includes(text)], text).toEqual([true, false])
    expect(page).toContain("1 file changed")
    expect(page).not.toContain("ponder")
  }
})

it("renders a reply as its author meant it", async () => {
  const text = [
    "Some *stress*, ~~no~~ `a<b` in snake_case, 2 * 3 & more.",
    "- one\n  - inner\n- two",
    "3. third\n\n   ```ts\n   let a\n\n   let b\n   ```\n\n4. fourth",
    "| a | b |\n|:--|--:|\n| `x\\|y` | 2 |",
    "> quoted"
  ].join("\n\n")
  expect(asHtml(await render(sessionOf([reply(text)])))).toContain(asHtml(text))
})

it("says what the record lacks, and what it leaves out", async () => {
  const lines = Array.from({ length: 900 }, (_, at) => `line ${at}`).join("\n")
  const markdown = await render(sessionOf([prompt(), edit("/a", "", lines), reply()]))
  expect(markdown.match(/text was not recorded/g)).toHaveLength(2)
  expect(Number(/(\d+) more lines left out/.exec(markdown)[1]) + markdown.match(/^\+line/gm).length).toBe(900)
})

it("has a brief with the goal, the files, what still failed and the last reply", async () => {
  const brief = await render(work, { brief: true })
  for (const text of ["## Goal\n\n> Add tax to the cart", "- `cart.ts` +1 −1", "npm run lint", "It is **done**."])
    expect(brief).toContain(text)
  expect(brief).not.toContain("npm test")
})

it("fits the brief of any session into a pull request", async () => {
  const text = `${"> ".repeat(10)}${"` \n".repeat(3000)}word`
  const turn = (at) => [
    prompt(`a ${"` ".repeat(200)}`),
    edit(`/${at}${"界".repeat(400)}`, "a", "b"),
    shell(`x${at}`, "failed", { error: text }),
    reply(text)
  ]
  const brief = await render(sessionOf(Array.from({ length: 120 }, (_, at) => turn(at)).flat()), { brief: true })
  expect(Buffer.byteLength(brief)).toBeLessThan(65_536)
  expect(brief).toContain("## How it ended")
})

it.each([
  ["/Users/al/shop", "/Users/al/a file:///Users/al/b x\\n/Users/al", "~/a file://~/b x\\n~"],
  ["/Users/al/shop", "\\/Users\\/al\\/a projects/-Users-al-shop/x -I/Users/al/c", "~\\/a projects/~-shop/x -I~/c"],
  [
    "/home/al",
    "/home/al. /home/alice /home/al.b /home/ci src/home/al",
    "~. /home/alice /home/al.b /home/ci src/home/al"
  ],
  ["/root/shop", "/root/a src/root a-root-b", "~/a src/root a-root-b"],
  [
    "/Users/al",
    ".../Users/al/a vscode://file/Users/al /System/Volumes/Data/Users/al",
    "...~/a vscode://file~ /System/Volumes/Data~"
  ],
  ["/Users/al", "../../Users/al/a", "~/a"],
  ["C:\\Users\\Al B\\shop", "c:\\users\\al b\\a C:\\\\Users\\\\Al B\\\\a C:/Users/Al%20B/a", "~\\a ~\\\\a ~/a"],
  ["C:\\Users\\Al\\shop", "/c/Users/Al/a /mnt/c/Users/Al p\\C--Users-Al-shop", "~/a ~ p\\~-shop"],
  ["/workspace", "/srv/me/a /home/al/a", "~/a /home/al/a"]
])("writes the home of a session in %s as ~", async (cwd, text, expected) => {
  const markdown = await render(sessionOf([shell("ls", "failed", { error: text })], { cwd }), { home: "/srv/me" })
  expect(markdown).toContain(`\n${expected}\n`)
})

it("folds away what an editor put before a prompt, and says when it has only a part of the session", async () => {
  const session = sessionOf([prompt("<ide_selection>let total</ide_selection>\nAdd the tax")])
  const open = (await render(session, { format: "html", isPart: true })).replace(/<details>.*?<\/details>/gs, "")
  expect(["Add the tax", "a part of the session", "let total"].map((text) => open.includes(text))).toEqual([
    true,
    true,
    false
  ])
})
