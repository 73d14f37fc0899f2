// Runs under Wine, and starts programs there as an agent would: with Windows pipes and the given variables alone.
const { spawn, spawnSync } = require("node:child_process")
const { writeFileSync } = require("node:fs")
const { createServer } = require("node:http")
const { json } = require("node:stream/consumers")

/** With `input: null` stdin stays open. With `until`, the program is left running once it has printed that. */
const run = ({ program, args, input = "", until, timeout = 90_000, ...options }) =>
  new Promise((resolve) => {
    const started = performance.now()
    const child = spawn(program, args, options)
    const output = { stdout: "", stderr: "" }
    const give = (status) => resolve({ status, ...output, pid: child.pid, ms: performance.now() - started })
    // Not `spawn`'s own timeout, after which a grandchild may still hold the pipes.
    setTimeout(give, timeout, "timed out")
    for (const name of ["stdout", "stderr"])
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text
        if (until && new RegExp(until).test(output[name])) give(null)
      })
    child.on("error", ({ message }) => resolve({ status: null, stdout: "", stderr: message })).on("close", give)
    child.stdin.on("error", () => {})
    if (input !== null) child.stdin.end(input)
  })

// Wine starts its desktop with the first program that needs one, and the desktop would hold that program's pipes for good.
spawnSync("cmd.exe", ["/c", "start", "/wait", "cmd.exe", "/c", "exit"], { stdio: "ignore" })

const server = createServer(async (request, response) => response.end(JSON.stringify(await run(await json(request)))))
server.listen(0, "127.0.0.1", () => writeFileSync(process.argv[2], String(server.address().port)))
