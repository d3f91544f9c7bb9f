class Inactive {
  apply() {}
}

exports.ApontaPlugin = require("./load.cjs")("webpack")?.ApontaPlugin ?? Inactive;
