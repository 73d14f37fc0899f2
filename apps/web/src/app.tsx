import type { VNode } from "preact"
import { useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { signIn } from "./api/account.ts"
import { json, token } from "./api/client.ts"
import { useAction, useQuery } from "./api/hooks.ts"
import { showTimesIn } from "./format.ts"
import { SignIn } from "./pages/sign-in.tsx"
import { go, route } from "./route.ts"
import { Shell } from "./shell.tsx"
import { Loaded } from "./ui/states.tsx"

const SignedIn = () => {
  const query = useQuery("/v1/me")
  const me = query.data
  useMemo(() => me && showTimesIn(me.timeZone, me.utcOffset), [me])
  return me ? (
    <Shell me={me} />
  ) : (
    <main class="sign-in">
      <Loaded query={query}>{() => null}</Loaded>
    </main>
  )
}

/** Spends the code of a sign-in link, if the address has one, and shows the page or how to sign in. */
export const App = (): VNode | null => {
  const { code } = route.value
  const bearer = token.value
  const link = useAction()
  const last = useRef("")
  const spend = () =>
    link.run(async () =>
      signIn((await json<{ token: string }>("/v1/sign-in", { method: "POST", bearer: last.current })).token)
    )
  useLayoutEffect(() => {
    if (!code) return
    last.current = code
    go("#/", "replace")
    void spend()
  }, [code])
  if (code || link.busy) return null
  return bearer ? <SignedIn key={bearer} /> : <SignIn error={link.error} retry={spend} />
}
