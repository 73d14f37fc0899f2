import { expect, it } from "vitest"
import { seeded } from "../../../test/support/seeded.js"
import { asHtml, edit, nodesOf, prompt, render, reply, sessionOf, shell } from "./support.ts"

const parts = [
  ...["\n", "\n", "\n\n", "\n\n", " ", " ", "    ", "\t", "\r", "\u2028", "word", "\\", "\\\\", "|", "\\|", "!", "$"],
  ...["`", "`", "``", "```", "\n```\n", "\n````js\n", "\n~~~\n", "~~", "*", "**", "_", "[", "]", "(", ")", "<", ">"],
  ...["\n> ", "\n- ", "\n  - ", "\n2. ", "\n- [x] ", "\n# ", "\n---\n", "\n===\n", "\n|a|b|\n|-|-|\n|", "\n:-\n"],
  ...["<img src=//x.test/a>", "`<img src=x>`", "`a|<img src=x>`", "<script>", "<!--", "</details>", "</summary>", '"'],
  ...["![a](http://x.test/a)", "[a](javascript:alert(1))", "<javascript:alert(1)>", "\n[a]: http://x.test\n", "[a]"],
  ...["http://x.test/", "www.x.test", '[a](http://x.test/"onclick="a)', "[^1]", "\n```mermaid\n", "\n/close"],
  ...["@", "@octocat", "&#64;octocat", "a@x.test", "#", "12", "fixes #12", "GH-12", "&lt;img src=x&gt;", "&amp;"],
  ...["\u001b[31m", "\u001b]0;title\u0007", "\u202e", "\0"]
]

const hostileSession = (random) => {
  const text = () => Array.from({ length: 1 + random(24) }, () => parts[random(parts.length)]).join("")
  const named = {
    type: "tool.finished",
    tool: { name: text(), kind: "other", input: { [text()]: text() }, outcome: text() }
  }
  const ending = { type: "turn.ended", status: "failed", error: text() }
  const work = [shell(text(), "failed", { error: text() }), named, edit(text(), text(), text())]
  const events = [prompt(text()), reply(text()), ...work, reply(text()), reply(text()), ending, reply("The end")]
  return sessionOf(events, { title: text(), branch: text(), cwd: text() })
}

const harmless = "#text h1 h2 h3 h4 h5 h6 p br hr em strong del code pre ul ol li blockquote details summary"
const inMarkdown = `${harmless} table thead tbody tr th td`.split(" ")
const inHtml = [...inMarkdown, "main", "div", "span", "a"]

const strangers = (nodes, elements, attributes) => [
  ...nodes.map(({ nodeName }) => nodeName).filter((name) => !elements.includes(name)),
  ...nodes
    .flatMap(({ attrs = [] }) => attrs.map(({ name, value }) => `${name}=${value}`))
    .filter((one) => !attributes.test(one))
]

const control = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]/
const rounds = 80

it("keeps any recorded text inert in Markdown, as a GFM parser reads it", async () => {
  const random = seeded(21)
  for (let round = 0; round < rounds; round++) {
    const markdown = await render(hostileSession(random), { brief: round % 4 === 0 })
    const nodes = nodesOf(asHtml(markdown))
    const texts = nodes.filter(({ nodeName }) => nodeName === "#text")
    const acting = texts.filter(
      ({ value, within }) => !within.includes("code") && /@|#\d|\bGH-\d|:\/\/|www\./.test(value)
    )
    expect(strangers(nodes, inMarkdown, /^(open|start|align)=|^class=language-(?!mermaid$)/), markdown).toEqual([])
    expect(
      acting.map(({ value }) => value),
      markdown
    ).toEqual([])
    // No fence, fold or comment was left open, and no fold was closed early.
    expect(texts.find(({ value }) => value === "The end")?.within, markdown).toEqual(["p"])
    expect(texts.find(({ value }) => value === "Bash")?.within, markdown).toEqual(["details", "p", "strong"])
    expect(markdown).not.toMatch(control)
  }
})

it("keeps any recorded text inert in HTML", async () => {
  const random = seeded(22)
  for (let round = 0; round < rounds; round++) {
    const html = await render(hostileSession(random), { format: "html", brief: round % 4 === 0 })
    const nodes = nodesOf(html)
    expect(strangers(nodes, inHtml, /^(open|start|align|class|id|rel)=|^href=https?:\/\//), html).toEqual([])
    expect(nodes.find(({ value }) => value === "The end")?.within, html).toEqual(["main", "div", "p"])
    expect(html).not.toMatch(control)
  }
})

it("shows a text that is too deep or too long to be read as Markdown, and loses none of it", async () => {
  for (const text of [`${"> ".repeat(5000)}<img> last`, `${"*a ".repeat(20_000)}<img> last`])
    for (const page of [
      asHtml(await render(sessionOf([reply(text)]))),
      await render(sessionOf([reply(text)]), { format: "html" })
    ])
      expect(page).toContain("&lt;img&gt; last")
})
