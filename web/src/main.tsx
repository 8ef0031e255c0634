import { render } from "preact";
import { App } from "./App";
import { carriesFiles } from "./components/files";
import { setDrawingRules } from "./state/drawing";
import { poll } from "./state/session";
import "./styles/page.css";

// The browser would open a file dropped outside a drop zone, and the user's work would be lost.
for (const name of ["dragover", "drop"] as const)
  addEventListener(name, (event) => carriesFiles(event) && event.preventDefault());

setDrawingRules();
void poll();
render(<App />, document.getElementById("page") as HTMLElement);
