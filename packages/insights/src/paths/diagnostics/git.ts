// git often ends with a summary, and gives the reason before it.
import type { Format } from "./format.ts"

export const git: ReadonlyArray<Format> = [
  {
    by: "git",
    line: /Permission denied \(publickey|^remote: (Permission to \S+ denied|Invalid username or)|^fatal: (Authentication failed|could not read Username)|^fatal: unable to access .+ error: 40[13]/,
    beside: /^fatal: /,
    says: "the remote refused access"
  },
  {
    by: "git",
    line: /\bssh: (connect to host|Could not resolve hostname) |^fatal: unable to access .+(Could not resolve|Failed to connect|timed out)/,
    beside: /^fatal: /,
    says: "Could not read from remote repository: it is unreachable"
  },
  { by: "git", line: /^(fatal|warning): [Nn]ot a git repository/, says: "not a git repository" },
  { by: "git", line: /^CONFLICT \(|^error: could not apply [\da-f]+/, says: "merge conflict" },
  {
    by: "git",
    line: /^(?:error|fatal): Your local changes .*(would be overwritten)/,
    says: "local changes would be overwritten"
  },
  { by: "git", line: /^error: cannot (pull with )?rebase: /, says: "cannot rebase with uncommitted changes" },
  { by: "git", line: /^fatal: Unable to create '.+\.lock': File exists/, says: "another process holds the lock" },
  {
    by: "git",
    line: /^fatal: (Not possible to fast-forward|Need to specify how to reconcile)/,
    says: "the branches have diverged"
  },
  {
    by: "git",
    line: /^fatal: (ambiguous argument .+ unknown revision|bad (revision|object)|Invalid revision range)/,
    says: "unknown revision or path"
  },
  {
    by: "git push",
    line: /^! \[rejected\] .+\((fetch first|non-fast-forward|stale info)\)/,
    says: "rejected, because the remote has newer commits"
  },
  { by: "git push", line: /^! \[remote rejected\] .+\(([^()]+)\)$/ },
  { by: "git push", line: /^fatal: (The current branch \S+ has no upstream branch)/ },
  {
    by: "git add",
    line: /^(The following paths are ignored) by one of your/,
    says: "the paths are ignored by .gitignore"
  },
  { by: "git commit", line: /^(Author identity unknown)/ },
  { by: "git apply", line: /^error: (patch failed: |.+: patch does not apply)/, says: "patch does not apply" },
  { by: "gh", line: /^(HTTP [45]\d\d: [^(]+)\(https:\/\/api\.github/ },
  { by: "gh pr checks", line: /^.+ fail [\dhms]+ https:\/\//, says: "checks failed" }
]

/** These are also printed on the way to something else, or after the real reason. */
export const gitSummaries: ReadonlyArray<Format> = [
  { by: "git push", line: /^error: (failed to push some refs to .+)/ },
  {
    by: "git commit",
    line: /^(nothing to commit|nothing added to commit|no changes added to commit)\b/,
    says: "nothing to commit"
  }
]
