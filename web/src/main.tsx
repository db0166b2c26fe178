import { createRoot } from "react-dom/client";
import { startSession } from "./session";
import { App } from "./shell/App";
import "./theme.css";
import "./ui/controls.css";
import "./ui/forms.css";
import "./shell/shell.css";
import "./shell/overlays.css";
import "./runs/runs.css";
import "./runs/charts/charts.css";
import "./runs/steering/steering.css";
import "./runs/table/table.css";

startSession();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
