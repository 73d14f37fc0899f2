// What a large import runs in each of its worker threads.
import { serveImport } from "@hookline/record"
import { bundledAgents } from "@hookline/standard"

void serveImport(bundledAgents)
