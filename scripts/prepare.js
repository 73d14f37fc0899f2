// Builds the CLI when npm installs this repository itself, from a folder or a git URL.
const { env } = process

// The build runs `pnpm install`, which runs this script too.
const isInsideBuild = env.npm_config_user_agent?.startsWith("pnpm/")
// For a git URL npm first runs `npm install` in its clone, marked by this variable, and then this script once more.
const isFirstOfTwo = env._PACOTE_NO_PREPARE_

if (!isInsideBuild && !isFirstOfTwo) {
  // npm hands its own flags down, and these would send the build's dependencies elsewhere.
  for (const flag of ["global", "location", "omit"]) delete env[`npm_config_${flag}`]
  ;(await import("./workspace.js")).install()
  await (await import("./bundle.js")).bundleCli()
}
