// A company's network on loopback: names that only its proxy knows, and certificates of its own.
import { execFileSync } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, readFileSync } from "node:fs"
import { createServer, request } from "node:http"
import { createServer as createSecureServer } from "node:https"
import { connect } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createServer as createTlsServer } from "node:tls"
import { onTestFinished } from "vitest"

let made: { cert: string; key: string } | undefined

/** The files of one certificate that is its own authority, for localhost and the names below example.test. */
export const certificate = () => {
  if (made) return made
  const cwd = mkdtempSync(join(tmpdir(), "certificate-"))
  const names = "subjectAltName=DNS:*.example.test,DNS:localhost"
  const command = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=company -addext ${names} -keyout key -out cert`
  execFileSync("openssl", command.split(" "), { cwd, stdio: "pipe" })
  made = { cert: join(cwd, "cert"), key: join(cwd, "key") }
  return made
}

const pems = () => ({ cert: readFileSync(certificate().cert), key: readFileSync(certificate().key) })

const listen = async (server) => {
  const sockets = new Set()
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})))
  await once(server.listen(0, "127.0.0.1"), "listening")
  const stop = () => {
    server.close()
    for (const socket of sockets) socket.destroy()
  }
  onTestFinished(stop)
  return { port: server.address().port, stop }
}

const joinTo = (port, near) => {
  const far = connect(port, "127.0.0.1").on("error", () => near.destroy())
  near.on("error", () => {}).on("close", () => far.destroy())
  near.pipe(far).pipe(near)
}

/** The port of a TLS front for the server of a URL. */
export const behindTls = async (url: string, { needsClientKey = false } = {}): Promise<number> => {
  const options = { ...pems(), ...(needsClientKey && { requestCert: true, ca: pems().cert }) }
  return (await listen(createTlsServer(options, (near) => joinTo(Number(new URL(url).port), near)))).port
}

/**
 * An HTTP proxy for the running test. `ports` gives the port on loopback of each `name:port` that it serves, and any other gets
 * 403. Like Squid's, its error pages quote the request's headers.
 */
export const useCompanyProxy = async (ports: Record<string, number>, { login = "", isSecure = false } = {}) => {
  const [asked, seen] = [[], []]
  const statusFor = (target, { headers }) => {
    asked.push(target)
    if (login && headers["proxy-authorization"] !== `Basic ${Buffer.from(login).toString("base64")}`) return 407
    return ports[target] ? 200 : 403
  }
  const server = isSecure ? createSecureServer(pems()) : createServer()
  server.on("request", (incoming, response) => {
    const { url, method, headers } = incoming
    const { hostname, port, pathname, search } = new URL(url)
    const target = `${hostname}:${port || 80}`
    const status = statusFor(target, incoming)
    if (status !== 200) return response.writeHead(status, { "content-type": "text/html" }).end(JSON.stringify(headers))
    const onward = { host: "127.0.0.1", port: ports[target], path: pathname + search, method, headers }
    incoming.pipe(request(onward, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))))
  })
  server.on("connect", (incoming, socket) => {
    const status = statusFor(incoming.url, incoming)
    seen.push(incoming.rawHeaders.join("\n"))
    socket.on("data", (chunk) => seen.push(chunk.toString("latin1")))
    if (status !== 200) return socket.end(`HTTP/1.1 ${status} No\r\n\r\n${JSON.stringify(incoming.headers)}`)
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n")
    joinTo(ports[incoming.url], socket)
  })
  const { port, stop } = await listen(server)
  return {
    host: `${isSecure ? "localhost" : "127.0.0.1"}:${port}`,
    /** The `name:port` of each request. */
    asked,
    /** All that clients sent for tunnels, and through them. */
    tunnelled: () => seen.join(""),
    stop
  }
}
