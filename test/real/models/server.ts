// A scripted model on loopback. Each API has a file beside this one that says how to read a request and send a reply.
import { createServer } from "node:http"
import { networkInterfaces } from "node:os"
import { json } from "node:stream/consumers"
import { onTestFinished } from "vitest"

/** One reply. Calls in one step are made in parallel. */
export interface Step {
  text?: string
  calls?: Array<{ name: string; input: unknown }>
  /** Refuses the request with this message, each time that it is made. */
  error?: string
  /** The reply waits for this. */
  after?: Promise<unknown>
  /** Is called instead of a reply, which never comes. */
  hang?: () => void
}

/**
 * Steps by name. A prompt picks its script with `[[script:name]]`, and so can a subagent's task. `[[turn:name]]` picks
 * one for a single turn, which starts at its first step whatever became of the turns before.
 */
export type Scripts = Record<string, Array<Step>>

export interface Served {
  id: string
  text?: string
  calls: Array<{ id: string; name: string; input: unknown }>
  /** `input` is without cached tokens. */
  usage: { input: number; output: number; cacheRead: number }
}

export interface Api {
  /** The text of the user's messages, and how many replies the model has given. Nothing for a side job. */
  read(body): { prompt: string; replies: number } | undefined
  /** The reply's server-sent events, each as its whole text. */
  events(reply: Served, body): Array<string>
}

export const serverEvent = (data, name?: string) => `${name ? `event: ${name}\n` : ""}data: ${JSON.stringify(data)}\n\n`

/** Serves the scripts until the test ends. Every reply has different token counts, so that double counting shows. */
export const serveModel = async (api: Api, scripts: Scripts) => {
  const outside = Object.values(networkInterfaces())
    .flat()
    .filter((address) => !address.internal)
  if (outside.length > 0) throw new Error("Real agents run only without a network. Use `npm run test:real`.")
  const requests: Array<unknown> = []
  const served: Array<Served> = []
  let [count, isAsked] = [0, false]
  const taken = new Map<string, number>()
  const stepFor = ({ prompt, replies }: ReturnType<Api["read"]>): Step | undefined => {
    const turn = [...prompt.matchAll(/\[\[turn:(\w+)\]\]/g)].at(-1)?.[1]
    if (!turn) return scripts[/\[\[script:(\w+)\]\]/.exec(prompt)?.[1]]?.[replies]
    const place = taken.get(turn) ?? 0
    if (!scripts[turn][place]?.error) taken.set(turn, place + 1)
    return scripts[turn][place]
  }
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined)
    if (!body) return response.writeHead(404).end()
    if (/count_?tokens/i.test(request.url)) return response.end('{"input_tokens":1,"totalTokens":1}')
    const asked = api.read(body)
    const step = (asked && stepFor(asked)) ?? { text: "Done." }
    if (step.hang) return step.hang()
    isAsked ||= Boolean(step.after)
    await step.after
    if (step.error) {
      const error = { type: "invalid_request_error", code: 400, message: step.error }
      return response
        .writeHead(400, { "content-type": "application/json" })
        .end(JSON.stringify({ type: "error", error }))
    }
    const nth = ++count
    const calls = (step.calls ?? []).map((call, index) => ({ ...call, id: `call_${nth}_${index}` }))
    const reply = {
      id: `reply_${nth}`,
      text: step.text,
      calls,
      usage: { input: 100 + nth, output: 20 + nth, cacheRead: 1000 }
    }
    if (asked) {
      requests.push(body)
      served.push(reply)
    }
    response.writeHead(200, { "content-type": "text/event-stream" }).end(api.events(reply, body).join(""))
  })
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve))
  onTestFinished(() => void server.close().closeAllConnections())
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The replies to everything but side jobs. */
    served,
    /** Whether a request has come for a reply that waits. */
    isAsked: () => isAsked,
    /** The lists of tools that it was offered, as the API has them. */
    offered: () => requests.map(({ tools }) => tools),
    /** Whether the model was ever sent this text. */
    wasTold: (text: string) => JSON.stringify(requests).includes(JSON.stringify(text).slice(1, -1))
  }
}
