import { createRoot } from "react-dom/client";
import { startSession } from "./session";
import { App } from "./shell/App";
import "./theme.css";
import "./ui/controls.css";
import "./ui/forms.css";
import "./shell/shell.css";
import "./shell/overlays.css";

startSession();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
