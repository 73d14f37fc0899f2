import { fileURLToPath } from "node:url"

/** A file in `assets`, which lies one folder up from here in the package and in the bundle alike. */
export const assetPath = (name: string): string => fileURLToPath(new URL(`../assets/${name}`, import.meta.url))
