import { once } from "node:events"
import { createServer } from "node:http"
import { json } from "node:stream/consumers"
import { onTestFinished } from "vitest"

/** A webhook on loopback until the test ends. It answers with each of some statuses in turn, and then with 200. */
export const serveWebhook = async (...statuses: Array<number>) => {
  const [taken, requests] = [[], []]
  const server = createServer(async (request, response) => {
    const [body, status = 200] = [await json(request), statuses.shift()]
    requests.push(request)
    if (status === 200) taken.push(body)
    response.writeHead(status, { "retry-after": "0" }).end(status === 200 ? "ok" : `no hook at ${request.url}`)
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}/services/T0/private-part`, taken, requests }
}
