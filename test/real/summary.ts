/** Listed calls as sorted lines of tool, command and outcome. */
export const summaryOf = (calls) =>
  calls.map(({ tool }) => `${tool.name} ${tool.command ?? ""}: ${tool.outcome}`).sort()
