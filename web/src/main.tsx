import { createRoot } from "react-dom/client";
import { complain, get } from "./api";
import { openDocument } from "./documents";
import { App } from "./shell/App";
import { useStudio } from "./store";
import type { Listing } from "./types";
import "./theme.css";
import "./ui/controls.css";
import "./shell/shell.css";

const applyTheme = () => {
  document.documentElement.dataset.theme = useStudio.getState().theme;
};
applyTheme();
useStudio.subscribe(applyTheme);

createRoot(document.getElementById("root") as HTMLElement).render(<App />);

get<Listing>("documents").then(({ first }) => {
  const key = decodeURIComponent(location.hash.slice(1)) || first;
  if (key) openDocument(key);
}, complain);
