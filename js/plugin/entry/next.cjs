exports.withAponta = require("./load.cjs")("next")?.withAponta ?? ((config = {}) => config);
