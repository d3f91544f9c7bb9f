const aponta = require("./load.cjs")("vite")?.aponta ?? (() => ({ name: "aponta" }));

module.exports = aponta;
module.exports.default = aponta;
