// The part of `aponta init` that needs a JavaScript parser: a Job on standard input, an Outcome on standard output.
import { json } from "node:stream/consumers";
import { addPlugin, type Job } from "./edit.ts";

void json(process.stdin).then((job) => process.stdout.write(JSON.stringify(addPlugin(job as Job))));
