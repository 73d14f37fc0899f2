// Takes the types out of a plugin, and keeps its lines where they are. The CLI has this file with its library inside.
const { transform } = require("sucrase")

exports.stripTypes = (code, filePath) =>
  transform(code, { transforms: ["typescript"], disableESTransforms: true, filePath }).code
