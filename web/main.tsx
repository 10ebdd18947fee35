import { createRoot } from "react-dom/client";
import { takeTokenFromAddress } from "./api.ts";
import { App } from "./app.tsx";
import { restoreTheme } from "./theme.ts";

restoreTheme();
takeTokenFromAddress();
// Pasting a new address into an open tab changes only the fragment, and loads nothing.
addEventListener("hashchange", () => takeTokenFromAddress() && location.reload());

const root = document.getElementById("app");
if (root !== null) createRoot(root).render(<App />);
