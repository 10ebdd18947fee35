import { createComment } from "../domain/comments.ts";
import { createIssue } from "../domain/issues.ts";
import { createRepo } from "../domain/repos.ts";
import { by, foundAcme, type Seeding } from "./acme.ts";
import { commit } from "./history.ts";
import { manifest, startStorefront } from "./storefront.ts";

const SERVER = `import { createServer } from "node:http";

createServer((request, response) => {
  response.statusCode = request.url === "/health" ? 200 : 404;
  response.end();
}).listen(8080);
`;

export function build(scope: Seeding): void {
  const acme = foundAcme(scope, 2);
  const webapp = startStorefront(scope, acme);
  const api = createRepo(by(scope, "alice", 110), acme, {
    name: "api",
    description: "Orders and accounts for the storefront.",
  });
  commit(by(scope, "bob", 109), api, "Initial commit", {
    "README.md": "# api\n\nOrders and accounts for the storefront.\n",
    "package.json": manifest("api", "0.3.0"),
    "src/server.js": SERVER,
  });

  createIssue(by(scope, "alice", 12), webapp, {
    title: "Add dark mode",
    body: "Several customers run the shop at night and have asked for a dark theme. It should follow the system setting.",
    labels: ["enhancement"],
  });
  const login = createIssue(by(scope, "bob", 3), webapp, {
    title: "Login broken on Safari",
    body: "On Safari 17, signing in returns to the login page with no error. Chrome and Firefox are fine.",
    labels: ["bug"],
  });
  createComment(by(scope, "alice", 2), login, "I can reproduce this. The session cookie is never stored.");
}
