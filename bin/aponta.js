#!/usr/bin/env node
import load from "../js/plugin/entry/load.cjs";

const cli = load("cli");
if (cli) cli.run(process.argv.slice(2));
else process.exitCode = 1;
