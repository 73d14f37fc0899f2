// Ways to see all that hookline leaves behind: on the disk, and at a receiver.
import { once } from "node:events"
import { closeSync, openSync, readdirSync, readFileSync, statSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { gunzipSync } from "node:zlib"
import { onTestFinished } from "vitest"
import { linesIn } from "../../packages/store/src/bodies/pack.ts"
import { carve } from "../../packages/store/src/carve.ts"

/** The text of all blocks on a store's pages, also of those that were deleted. Their bytes do not show it. */
const compressedIn = (path) => {
  const file = openSync(path, "r")
  const { blocks } = carve(file)
  const found = Array.from({ length: 2000 }, (_, block) => blocks(block)).flat()
  closeSync(file)
  return found.flatMap((block) => linesIn(block)).map((line) => line.toString("latin1"))
}

const textOf = (path) =>
  [readFileSync(path, "latin1"), ...(path.includes("hookline.db") ? compressedIn(path) : [])].join("\n")

/** The name and the bytes of each file in a home, but for the copy of hookline, which is code. */
export const everythingIn = (home) =>
  readdirSync(home, { recursive: true })
    .filter((name) => !/^(runtime\/|cache\/.*\.v8)/.test(name))
    .filter((name) => statSync(join(home, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => [name, textOf(join(home, name))])

/** The files in a home whose bytes hold some text. In any case, since the search index folds its words. */
export const filesWith = (home, text) =>
  everythingIn(home).flatMap(([name, bytes]) => (bytes.toLowerCase().includes(text.toLowerCase()) ? name : []))

/** A server on loopback for the running test. It keeps each request, unzipped. `answer` gives a status, a body and headers. */
export const serve = async (answer) => {
  const requests = []
  const server = createServer(async (request, response) => {
    const { url: path, method, headers } = request
    const bytes = Buffer.concat(await request.toArray())
    const got = { path, method, headers, body: headers["content-encoding"] ? gunzipSync(bytes) : bytes }
    const [status, body, more] = await answer(got)
    requests.push({ ...got, status })
    response.writeHead(status, more).end(body)
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}
