// A relay's feed, kept as the Live page keeps it.
import { onTestFinished } from "vitest"
import { extendFeed } from "../../apps/web/src/record/feed.ts"

/** Follows the feed until the test ends, and gives a way to see its entries, oldest first. */
export const followFeed = async (relay, token, query = "") => {
  const listening = new AbortController()
  onTestFinished(() => listening.abort())
  const response = await relay.request(token, `/v1/feed${query}`, { signal: listening.signal })
  let [feed, rest] = [[], ""]
  const read = async () => {
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + text).split("\n")
      rest = lines.pop()
      for (const line of lines) if (line.startsWith("data: ")) feed = extendFeed(feed, JSON.parse(line.slice(6)))
    }
  }
  // It breaks off when the relay or the test ends.
  read().catch(() => {})
  return () => feed.map(({ entry }) => entry)
}
