/** The dashboard's colours, with the reader's own fonts. */
export const style = `
:root {
  color-scheme: light dark;
  --page: #fff; --sunken: #f6f6f8; --border: #dfdfe6; --text: #1b1c22; --muted: #5f6270;
  --accent: #434ec4; --accent-soft: #eef0ff; --good-soft: #e7f6ed; --bad: #b82a36; --bad-soft: #fdeeef;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1013; --sunken: #1a1b20; --border: #2c2e36; --text: #e7e8ec; --muted: #989ca9;
    --accent: #9ba5ff; --accent-soft: #1d2038; --good-soft: #12301f; --bad: #ff8f95; --bad-soft: #3a1a1e;
  }
}
* { box-sizing: border-box }
body {
  max-width: 54rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; background: var(--page); color: var(--text);
  font: 1rem/1.55 system-ui, -apple-system, "Segoe UI", sans-serif; overflow-wrap: anywhere; -webkit-text-size-adjust: 100%;
}
h1 { margin: 0 0 .5rem; font-size: 1.6rem; line-height: 1.25 }
h2 { margin: 2.5rem 0 .75rem; padding-top: 1rem; border-top: 1px solid var(--border); color: var(--muted); font-size: .9rem }
h3, h4, h5, h6 { margin: 1.25rem 0 .5rem; font-size: 1.05rem }
h5, h6 { font-size: 1rem }
p, ul, ol, table, pre, blockquote { margin: .6rem 0 }
ul, ol { padding-left: 1.8em }
a { color: var(--accent) }
hr { border: 0; border-top: 1px solid var(--border) }
blockquote { padding-left: 1rem; border-left: 3px solid var(--border) }
code, pre { font: .85em/1.5 ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace }
code { padding: .1em .3em; border-radius: 4px; background: var(--sunken) }
pre { padding: .6rem .75rem; border-radius: 6px; background: var(--sunken); white-space: pre-wrap; tab-size: 4 }
table { display: block; overflow-x: auto; border-collapse: collapse; font-size: .9rem; overflow-wrap: normal }
th, td { padding: .3rem .6rem; border: 1px solid var(--border); vertical-align: top }
th:not([align]) { text-align: left }
details { margin: .5rem 0; padding: 0 .75rem; border: 1px solid var(--border); border-radius: 6px; font-size: .9rem }
summary { padding: .4rem 0; color: var(--muted); cursor: pointer }
summary code { padding: 0; background: none; color: var(--text) }
.prompt { margin: .75rem 0; padding: .1rem 1rem; border-left: 3px solid var(--accent); border-radius: 6px; background: var(--accent-soft) }
.reply { margin: .9rem 0 }
.reply pre:not(.diff) { overflow-x: auto; white-space: pre }
.command { border-left: 3px solid var(--muted) }
.note { margin: .4rem 0; color: var(--muted); font-size: .9rem }
.bad { color: var(--bad) }
.diff { padding: .4rem 0; overflow: hidden }
.diff span { display: block; padding: 0 .75rem 0 calc(.75rem + 1ch); text-indent: -1ch }
.added { background: var(--good-soft) }
.removed { background: var(--bad-soft) }
.gap { color: var(--muted) }
`
