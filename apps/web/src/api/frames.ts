/** One server-sent event. A heartbeat has no data, and may still move the id on. */
export interface Frame {
  readonly id: string | undefined
  readonly data: string
}

/** Reads server-sent events from text that is cut anywhere. Each call gives the frames that its piece completes. */
export const makeFrameReader = (): ((piece: string) => ReadonlyArray<Frame>) => {
  let rest = ""
  let id: string | undefined
  let data: Array<string> = []
  return (piece) => {
    const lines = piece.split("\n")
    lines[0] = rest + lines[0]
    rest = lines.pop() ?? ""
    const frames: Array<Frame> = []
    for (const line of lines.map((text) => text.replace(/\r$/, ""))) {
      if (line.startsWith("id:")) id = line.slice(3).trim()
      if (line.startsWith("data:")) data.push(line.slice(5).replace(/^ /, ""))
      if (line !== "") continue
      frames.push({ id, data: data.join("\n") })
      data = []
    }
    return frames
  }
}
