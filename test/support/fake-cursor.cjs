// Stands in for `cursor-agent`, which needs an account. The prompt names the sample to replay; `hang` makes it stay.
// With FAKE_CURSOR_ACP set, it is a version that has ACP of its own.
const { appendFileSync, readFileSync } = require("node:fs")
const { spawn } = require("node:child_process")
const { join } = require("node:path")

const args = process.argv.slice(2)
if (args.includes("--help")) {
  console.log(process.env.FAKE_CURSOR_ACP ? "Usage: agent acp [options]" : "Usage: agent [options] [prompt]")
} else if (args[0] === "acp") {
  require("./fake-cursor-acp.cjs")
} else {
  const samples = join(__dirname, "../../packages/source-cursor/test/fixtures/stream")
  const prompt = readFileSync(0, "utf8")
  const name = /\S+\.ndjson/.exec(prompt)[0]
  const { exitCode, stderr } = JSON.parse(readFileSync(join(samples, "expected.json"), "utf8")).cases[name].process
  const helper = prompt.includes("hang") ? spawn("sleep", ["100"], { stdio: "inherit" }) : undefined
  appendFileSync(
    join(process.env.HOME, "runs"),
    `${JSON.stringify({ args, prompt, pids: [process.pid, helper?.pid] })}\n`
  )
  process.stdout.write(readFileSync(join(samples, name)))
  process.stderr.write(stderr)
  process.exitCode = exitCode
}
