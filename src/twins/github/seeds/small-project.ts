import { addAccount, addMember } from "../domain/accounts.ts";
import { createComment } from "../domain/comments.ts";
import { createIssue } from "../domain/issues.ts";
import { createLabel } from "../domain/labels.ts";
import { createRef } from "../domain/refs.ts";
import { createRepo } from "../domain/repos.ts";
import { branchNamed, HEADS } from "../domain/revisions.ts";
import { by, foundAcme, type Seeding } from "./acme.ts";
import { commit } from "./history.ts";
import { manifest, SESSION, startStorefront } from "./storefront.ts";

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

  const bob = by(scope, "bob", 1);
  createLabel(bob, webapp, { name: "in-progress", color: "fbca04", description: "Someone is working on it" });
  createRef(bob, webapp, `${HEADS}fix-login-bug`, branchNamed(scope.state, webapp, "main").sha);
  const secure = { "src/session.js": SESSION.replace("SameSite=None", "SameSite=None; Secure") };
  commit(bob, webapp, "Mark the session cookie Secure", secure, "fix-login-bug");
  addAccount(scope, { login: "reviewer1" });
  addMember(scope, "acme", "reviewer1", "member");
}
