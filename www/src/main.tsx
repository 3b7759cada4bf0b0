import "@fontsource-variable/inter/index.css";
import "@fontsource-variable/jetbrains-mono/index.css";
import "./styles/theme.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/figures.css";
import "./styles/messages.css";
import { render } from "preact";
import { App } from "./app.tsx";

// A file dropped beside a view's own area would otherwise replace the page, and all that is loaded.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

render(<App />, document.body);
