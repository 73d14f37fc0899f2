import type { VNode } from "preact"

const circle = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`
const ring = circle(8, 8, 6)

const shapes = {
  logo: `${circle(10.5, 3, 1.4)}M10.5 4.5v6.2a3.2 3.2 0 0 1-6.4 0V8l2 2`,
  overview: "M3 13.5V8M8 13.5v-11M13 13.5V6",
  sessions: "M5.5 4h8M5.5 8h8M5.5 12h8M2.5 4h.01M2.5 8h.01M2.5 12h.01",
  paths: `${circle(3.5, 12.5, 1.5)}${circle(12.5, 3.5, 1.5)}M5 12.5h5.5a2.25 2.25 0 0 0 0-4.5h-5a2.25 2.25 0 0 1 0-4.5H11`,
  search: `${circle(7, 7, 4.5)}M10.5 10.5l3.2 3.2`,
  live: "M1.5 8h3l2-5 3 10 2-5h3",
  health: "M8 1.8l5.2 2v4c0 3-2 5.2-5.2 6.4C4.8 13 2.8 10.8 2.8 7.8v-4zM5.8 8l1.6 1.6 2.8-3",
  team: `${circle(6, 5.2, 2.4)}M1.5 13.5a4.5 4 0 0 1 9 0M10.8 3a2.4 2.4 0 0 1 0 4.4M12.5 10c1.2.700 2 2 2 3.5`,
  decisions: `${ring}M3.8 3.8l8.4 8.4`,
  chat: "M3.5 2.5h9A1.5 1.5 0 0 1 14 4v6a1.5 1.5 0 0 1-1.5 1.5H7.5L4.5 14v-2.5h-1A1.5 1.5 0 0 1 2 10V4a1.5 1.5 0 0 1 1.5-1.5",
  shell: "M2.5 4.5L6 8l-3.5 3.5M8 12h5.5",
  read: "M4 1.8h5.2l3.3 3.4v9H3.5V1.8zM9 2v3.5h3.3M6 8.5h4M6 11h4",
  edit: "M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6zM9.3 4.2l2.5 2.5",
  delete: "M2.5 4.2h11M6 4V2.2h4V4M4 4.5l.6 9.3h6.8l.6-9.3",
  fetch: `${ring}M2 8h12M8 2c-3 3.5-3 8.5 0 12c3-3.5 3-8.5 0-12`,
  mcp: "M6 1.8V5M10 1.8V5M4 5h8v2.5a4 4 0 0 1-8 0zM8 11.5v2.7",
  subagent: "M3.5 2v5.5a2.5 2.5 0 0 0 2.5 2.5h7M10 7l3 3-3 3",
  other: "M8 1.8l5.4 3.1v6.2L8 14.2l-5.4-3.1V4.9zM2.8 5L8 8l5.2-3M8 8v6",
  sun: `${circle(8, 8, 2.7)}M8 1.2v1.3M8 13.5v1.3M1.2 8h1.3M13.5 8h1.3M3.2 3.2l.9.900M11.9 11.9l.9.900M3.2 12.8l.9-.9M11.9 4.1l.9-.9`,
  moon: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5l3.3 3.3L13 4.5",
  alert: `${ring}M8 5v3.5M8 11h.01`,
  info: `${ring}M8 7.5V11M8 5h.01`,
  ring,
  next: "M6 3.5L10.5 8 6 12.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  filter: "M2 4h12M4.5 8h7M6.5 12h3",
  refresh: "M13.3 9.3A5.5 5.5 0 1 1 12.6 5M13 2v3.3H9.7",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  play: "M4.5 3l8 5-8 5z",
  stop: "M4 4h8v8H4z",
  send: "M8 13V3M3.5 7.5L8 3l4.5 4.5",
  plus: "M8 3v10M3 8h10",
  leave: "M6.5 2.5h-4v11h4M6.5 8H14M11 5l3 3-3 3"
}

export type IconName = keyof typeof shapes

/** The icon of a kind of tool. */
export const kindIcon = (kind: string): IconName => (Object.hasOwn(shapes, kind) ? (kind as IconName) : "other")

export const Icon = ({ name }: { readonly name: IconName }): VNode => (
  <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={shapes[name]} />
  </svg>
)
