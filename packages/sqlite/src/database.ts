/** What SQLite stores. */
export type Value = string | number | bigint | Uint8Array | null
/** A query's row, by column name. */
export type Row = Record<string, Value>

/** The part of `node:sqlite`'s API that both engines share. */
export interface Statement {
  all(...parameters: ReadonlyArray<Value>): Array<Row>
  iterate(...parameters: ReadonlyArray<Value>): IterableIterator<Row>
}

/** An open SQLite database, with the part of `node:sqlite`'s API that both drivers have. */
export interface Database {
  prepare(sql: string): Statement
  exec(sql: string): void
  close(): void
}

interface Engine {
  readonly DatabaseSync: new (path: string, options: DatabaseOptions) => Database
}

/** From 22.16, Node's own has all that we use. It warns on loading, which a command's user should not see. */
const builtIn = (): Engine | undefined => {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number)
  if (major < 24 && !(major === 22 && minor >= 16)) return undefined
  const { emitWarning } = process
  process.emitWarning = () => {}
  try {
    return process.getBuiltinModule("node:sqlite") as Engine | undefined
  } finally {
    process.emitWarning = emitWarning
  }
}

/** How to open a database. */
export interface DatabaseOptions {
  readonly readOnly?: boolean
  /** False allows the pragmas by which a damaged file is read. */
  readonly defensive?: boolean
  /** How long to wait for another process's lock. The default is 30 seconds. */
  readonly busyTimeoutMs?: number
}

/** An iterator does not keep its statement from being collected, and the prebuilt engine then crashes the process. */
const iterating = new Set<Statement>()

const held = (statement: Statement): Statement => ({
  all: (...parameters) => statement.all(...parameters),
  *iterate(...parameters) {
    iterating.add(statement)
    try {
      yield* statement.iterate(...parameters)
    } finally {
      iterating.delete(statement)
    }
  }
})

/** Opens a file with Node's SQLite, or with a prebuilt one on older Nodes. The latter cuts bound text at a NUL. */
export const openDatabase = async (path: string, options: DatabaseOptions = {}): Promise<Database> => {
  const { DatabaseSync } = builtIn() ?? ((await import("@photostructure/sqlite")) as unknown as Engine)
  const database = new DatabaseSync(path, { readOnly: options.readOnly ?? false, defensive: options.defensive ?? true })
  database.exec(`PRAGMA busy_timeout = ${Math.trunc(options.busyTimeoutMs ?? 30_000)}`)
  return {
    prepare: (sql) => held(database.prepare(sql)),
    exec: (sql) => database.exec(sql),
    close: () => database.close()
  }
}
