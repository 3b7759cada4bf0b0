const contextfold = require("contextfold");
const { exercise } = require("./scenario.js");

exercise(contextfold).then((report) => console.log(JSON.stringify(report)));
