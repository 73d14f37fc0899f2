// Publishes each built package whose version the registry lacks. Arguments go to `pnpm publish`.
import { pnpm } from "../workspace.js"

pnpm(["--recursive", "publish", "--access", "public", "--no-git-checks", ...process.argv.slice(2)])
