import { run } from "./programs.js";

run(process.argv[2]).then((result) => console.log(JSON.stringify(result)));
