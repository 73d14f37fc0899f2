/** The commands that the readers' bundle has. */
export const readerNames = [
  ...(["status", "stats", "activity", "list", "sessions", "search", "usage", "cost"] as const),
  ...(["limits", "time", "team", "export", "paths", "inspect", "similar"] as const)
]

export type ReaderName = (typeof readerNames)[number]
