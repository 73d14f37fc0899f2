import * as Effect from "effect/Effect"
import { Host, type HostService } from "../host.ts"

/** Finds an agent by one of its folders, or one of its programs on `PATH`. */
export const detectBy = (
  folders: (host: HostService) => ReadonlyArray<string>,
  programs: ReadonlyArray<string>
): Effect.Effect<boolean, never, Host> =>
  Effect.gen(function* () {
    const host = yield* Host
    if (yield* Effect.exists(folders(host), host.exists)) return true
    return yield* Effect.exists(programs, (program) => Effect.map(host.which(program), Boolean))
  })
