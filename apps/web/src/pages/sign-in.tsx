import type { VNode } from "preact"
import { farewell, signIn } from "../api/account.ts"
import { json } from "../api/client.ts"
import { useAction } from "../api/hooks.ts"
import type { Me } from "../api/types.ts"
import { Button, submitting } from "../ui/controls.tsx"
import { Icon } from "../ui/icon.tsx"
import { Prose } from "../ui/labels.tsx"
import { Problem } from "../ui/states.tsx"
import { Command } from "../ui/text.tsx"

const tryToken = async (bearer: string) => {
  if (!/^[!-~]+$/.test(bearer))
    throw new Error("That is not a token. Paste the whole line that `hookline token create` printed.")
  const { name, role } = await json<Me>("/v1/me", { bearer })
  if (role === "ingest")
    throw new Error(
      `The token "${name}" has the role \`ingest\`, which can only send events. These pages need \`read\`.`
    )
  signIn(bearer)
}

/** `error` says why a sign-in link did not work, and `retry` tries it again. */
export const SignIn = ({ error, retry }: { error: Error | undefined; retry: () => void }): VNode => {
  const action = useAction()
  return (
    <main class="sign-in">
      <form class="card card-body" onSubmit={submitting((field) => action.run(() => tryToken(field("token"))))}>
        <span class="logo">
          <Icon name="logo" />
        </span>
        <h1>Sign in to hookline</h1>
        {action.error ? <Problem error={action.error} /> : <Problem error={error} retry={retry} />}
        {farewell.value && (
          <p class="notice" role="status">
            <span>
              <Prose text={farewell.value} />
            </span>
          </p>
        )}
        <p class="muted">On your own machine, this opens the page with a link that signs you in.</p>
        <Command text="hookline ui" />
        <p class="muted">For a shared relay, its owner makes you a token.</p>
        <Command text="hookline token create NAME --role read" />
        <label class="field">
          Token
          <input name="token" type="password" autocomplete="off" required />
        </label>
        <Button type="submit" look="primary" disabled={action.busy}>
          Sign in
        </Button>
      </form>
    </main>
  )
}
