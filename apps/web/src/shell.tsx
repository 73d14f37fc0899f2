import type { VNode } from "preact"
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks"
import { signOut } from "./api/account.ts"
import type { Me } from "./api/types.ts"
import { ChatPage } from "./chat/page.tsx"
import { foreignZone } from "./format.ts"
import { Decisions } from "./pages/decisions.tsx"
import { HealthPage } from "./pages/health.tsx"
import { Live } from "./pages/live.tsx"
import { Overview } from "./pages/overview.tsx"
import { PathPage } from "./pages/path.tsx"
import { Paths } from "./pages/paths.tsx"
import { Search } from "./pages/search.tsx"
import { SessionPage } from "./pages/session.tsx"
import { Sessions } from "./pages/sessions.tsx"
import { Status } from "./pages/status.tsx"
import { Team } from "./pages/team.tsx"
import { filtersOf, go, href, type Route, route, scrollBefore } from "./route.ts"
import { theme, toggleTheme } from "./theme.ts"
import { Button, IconButton } from "./ui/controls.tsx"
import { Icon, type IconName } from "./ui/icon.tsx"
import { Page } from "./ui/layout.tsx"
import { Empty, Problem } from "./ui/states.tsx"

type View = (props: Route & { me: Me }) => VNode

const pages: ReadonlyArray<{ page: string; label: string; icon: IconName; view: View; detail?: View }> = [
  { page: "status", label: "Status", icon: "ring", view: Status },
  { page: "overview", label: "Overview", icon: "overview", view: Overview },
  { page: "live", label: "Live", icon: "live", view: Live },
  { page: "sessions", label: "Sessions", icon: "sessions", view: Sessions, detail: SessionPage },
  { page: "paths", label: "Desire paths", icon: "paths", view: Paths, detail: PathPage },
  { page: "search", label: "Search", icon: "search", view: Search },
  { page: "team", label: "Team", icon: "team", view: Team },
  { page: "decisions", label: "Decisions", icon: "decisions", view: Decisions },
  { page: "chat", label: "Chat", icon: "chat", view: ChatPage },
  { page: "health", label: "Health", icon: "health", view: HealthPage }
]

const NotFound = () => (
  <Page title="Not found">
    <Empty icon="paths" title="There is no such page">
      <a class="button" href="#/">
        Go to the start
      </a>
    </Empty>
  </Page>
)

/** A page that cannot be drawn leaves the rest usable. */
const Guarded = ({ view: Current, ...props }: Route & { me: Me; view: View }) => {
  const [error, retry] = useErrorBoundary()
  return error ? (
    <Page title="This page could not be shown">
      <Problem error={error} retry={retry} />
    </Page>
  ) : (
    <Current {...props} />
  )
}

/** The filters that go along to the next page. A session's parameters name it, and the paths' outcome is a tab. */
const carried = ({ page, id, params }: Route) =>
  page === "sessions" && id ? {} : filtersOf(page === "paths" ? { ...params, outcome: undefined } : params)

/** Scrolls once the page has all that it asked for. Gives a way to call that off. */
const scrollWhenLoaded = (top: number): (() => void) => {
  const attempt = () => {
    if (document.querySelector("main [aria-busy=true]")) frame = requestAnimationFrame(attempt)
    else scrollTo(0, top)
  }
  let frame = requestAnimationFrame(attempt)
  return () => cancelAnimationFrame(frame)
}

const searchOnSlash = (event: KeyboardEvent) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog")
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey || event.altKey) return
  event.preventDefault()
  if (route.value.page === "search") document.querySelector<HTMLElement>("input[type=search]")?.focus()
  else go(href("search", carried(route.value)))
}

export const Shell = ({ me }: { me: Me }): VNode => {
  const here = route.value
  const isDark = theme.value === "dark"
  const [isMenuOpen, setMenuOpen] = useState(false)
  const main = useRef<HTMLElement>(null)
  const found = pages.find(({ page }) => page === here.page)
  const view = (here.id && found?.detail) || found?.view || NotFound
  const shown = useRef(`${here.page}/${here.id}`)
  useLayoutEffect(() => {
    setMenuOpen(false)
    if (shown.current === `${here.page}/${here.id}`) return
    shown.current = `${here.page}/${here.id}`
    scrollTo(0, 0)
    main.current?.focus({ preventScroll: true })
  }, [here])
  useLayoutEffect(() => {
    const top = scrollBefore()
    return top === undefined ? undefined : scrollWhenLoaded(top)
  }, [here])
  useLayoutEffect(() => {
    if (!isMenuOpen) return
    const closeOnEscape = ({ key }: KeyboardEvent) => {
      if (key !== "Escape") return
      setMenuOpen(false)
      document.querySelector<HTMLElement>(".menu-button")?.focus()
    }
    addEventListener("keydown", closeOnEscape)
    return () => removeEventListener("keydown", closeOnEscape)
  }, [isMenuOpen])
  useEffect(() => {
    addEventListener("keydown", searchOnSlash)
    return () => removeEventListener("keydown", searchOnSlash)
  }, [])
  const zone = foreignZone()
  const themeLabel = isDark ? "Switch to light" : "Switch to dark"
  return (
    <div class="shell">
      <header class="sidebar">
        <Button look="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </Button>
        <a class="brand" href="#/">
          <span class="logo">
            <Icon name="logo" />
          </span>
          hookline
        </a>
        <Button
          icon={isMenuOpen ? "close" : "menu"}
          look="quiet menu-button"
          aria-label="Menu"
          aria-expanded={isMenuOpen}
          onClick={() => setMenuOpen(!isMenuOpen)}
        />
        <div class="menu">
          <nav aria-label="Pages">
            {pages.map(({ page, label, icon }) => (
              <a key={page} href={href(page, carried(here))} aria-current={page === here.page && "page"}>
                <Icon name={icon} />
                {label}
              </a>
            ))}
          </nav>
          {zone && <p class="zone muted small">Times are the relay's: {zone.replaceAll("_", " ")}</p>}
          <div class="account">
            <span class="clip muted" title={`${me.name} (${me.role}), hookline ${me.version}`}>
              {me.team ? me.name : "This machine"}
            </span>
            <IconButton icon={isDark ? "sun" : "moon"} look="quiet" label={themeLabel} onClick={toggleTheme} />
            <IconButton icon="leave" look="quiet" label="Sign out" onClick={() => signOut(me.name)} />
          </div>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <Guarded key={found?.detail ? `${here.page}/${here.id}` : here.page} view={view} me={me} {...here} />
      </main>
    </div>
  )
}
