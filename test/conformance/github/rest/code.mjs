import assert from "node:assert/strict";
import test from "node:test";
import { base64, branchWith, clientFor, decoded, empty, fails, gives, lists, twin } from "./client.mjs";

const client = clientFor("webapp");
const { repos, git } = client;
const NOTHING = "1".repeat(40);

test("contents are written with the right sha and no other", async () => {
  await twin.seed("small-project");
  const file = { path: "docs/README.md", message: "Write. Fixes #1" };
  // The id that `git hash-object` gives "hello\n".
  const { content } = await gives(repos.createOrUpdateFileContents({ ...file, content: base64("hello\n") }), {
    content: { sha: "ce013625030ba8dba906f756967f9e9ca394464a" },
  });
  await gives(client.issues.get({ issue_number: 1 }), { state: "closed" });
  await fails(repos.createOrUpdateFileContents({ ...file, content: base64("x") }), 422, /"sha" wasn't supplied/);
  await fails(repos.createOrUpdateFileContents({ ...file, sha: content.sha, content: "not base64!" }), 422);
  await fails(repos.createOrUpdateFileContents({ ...file, branch: "nope", content: "" }), 404);
  const next = await gives(repos.createOrUpdateFileContents({ ...file, sha: content.sha, content: base64("bye\n") }));
  await fails(
    repos.createOrUpdateFileContents({ ...file, sha: content.sha, content: base64("x") }),
    409,
    /does not match/,
  );
  assert.equal(await decoded(repos.getReadmeInDirectory({ dir: "docs" })), "bye\n");
  await gives(repos.getContent({ path: file.path, ref: "main~1", mediaType: { format: "raw" } }), "hello\n");
  assert.equal(await (await fetch(next.content.download_url)).text(), "bye\n");
  await lists(repos.getContent({ path: "" }), "name", [
    "README.md",
    "config.yml",
    "docs",
    "package.json",
    "src",
    "test",
  ]);
  await fails(repos.deleteFile({ ...file, sha: content.sha }), 409);
  await repos.deleteFile({ ...file, sha: next.content.sha });
  await fails(repos.getContent({ path: "docs" }), 404);
  assert.deepEqual(Object.keys(await gives(repos.listLanguages())), ["JavaScript"]);
});

test("git data builds a commit and a tag", async () => {
  await twin.seed("small-project");
  const { object: main } = await gives(git.getRef({ ref: "heads/main" }));
  const { tree: base } = await gives(git.getCommit({ commit_sha: main.sha }), { message: "Keep customers signed in" });
  const blob = await gives(git.createBlob({ content: "#!/bin/sh\n" }));
  await fails(git.createBlob({ content: "?", encoding: "base64" }), 422);
  assert.equal(await decoded(git.getBlob({ file_sha: blob.sha })), "#!/bin/sh\n");
  const entries = [
    { path: "bin/go", mode: "100755", sha: blob.sha },
    { path: "src", mode: "040000", sha: null },
    { path: "test/cart.test.js", mode: "100644", sha: null },
  ];
  const tree = await gives(git.createTree({ base_tree: base.sha, tree: entries }));
  await fails(git.createTree({ tree: [{ path: "a", mode: "100644", sha: NOTHING }] }), 422);
  await lists(git.getTree({ tree_sha: tree.sha, recursive: "1" }), "path", [
    "README.md",
    "bin",
    "bin/go",
    "config.yml",
    "package.json",
  ]);
  const { sha } = await gives(git.createCommit({ message: "Rework", tree: tree.sha, parents: [main.sha] }));
  await fails(git.createCommit({ message: "x", tree: NOTHING }), 422);
  await git.createRef({ ref: "refs/heads/work/a", sha: main.sha });
  await fails(git.createRef({ ref: "refs/heads/work/a", sha }), 422, /already exists/);
  for (const ref of ["heads/x", "refs/heads/work", "refs/heads/a..b"]) await fails(git.createRef({ ref, sha }), 422);
  await fails(git.createRef({ repo: "api", ref: "refs/heads/x", sha }), 422, /does not exist/);
  await gives(git.updateRef({ ref: "heads/work/a", sha }), { object: { sha } });
  await fails(git.updateRef({ ref: "heads/work/a", sha: main.sha }), 422, /not a fast forward/);
  await lists(git.listMatchingRefs({ ref: "heads/work" }), "ref", ["refs/heads/work/a"]);
  const tag = await gives(git.createTag({ tag: "v1", message: "One", object: sha, type: "commit" }));
  await fails(git.createTag({ tag: "v1", message: "One", object: NOTHING, type: "commit" }), 422);
  await git.createRef({ ref: "refs/tags/v1", sha: tag.sha });
  await gives(git.getTag({ tag_sha: tag.sha }), { message: "One", object: { sha } });
  await lists(repos.listTags(), "commit", [{ sha }]);
  await empty(git.deleteRef({ ref: "heads/work/a" }));
  for (const ref of ["heads/work/a", "heads/main"]) await fails(git.deleteRef({ ref }), 422);
});

test("branches, commits and comparisons", async () => {
  await twin.seed("merge-conflict");
  await lists(repos.listBranches(), "name", ["docs/configuration", "feature", "main"]);
  const { commit } = await gives(repos.getBranch({ branch: "docs/configuration" }), {
    commit: { author: { login: "bob" } },
  });
  const commit_sha = commit.sha;
  await lists(repos.listBranchesForHeadCommit({ commit_sha }), "name", ["docs/configuration"]);
  await lists(repos.listPullRequestsAssociatedWithCommit({ commit_sha }), "number", [2]);
  await gives(repos.getCommit({ ref: commit_sha.slice(0, 7) }), {
    stats: { additions: 4, deletions: 0 },
    files: [{ filename: "README.md" }],
  });
  await lists(repos.listCommits({ path: "config.yml" }), "commit", [
    { message: "Give the API 15 seconds" },
    { message: "Initial commit" },
  ]);
  await lists(repos.listContributors(), "contributions", [3, 1]);
  await gives(repos.compareCommitsWithBasehead({ basehead: "main...feature" }), {
    status: "diverged",
    ahead_by: 1,
    behind_by: 1,
    files: [{ changes: 4 }],
  });
  const { id: comment_id } = await gives(repos.createCommitComment({ commit_sha, body: "Nice" }));
  await fails(repos.createCommitComment({ commit_sha: NOTHING, body: "x" }), 422);
  await gives(repos.getCommitComment({ comment_id }), { body: "Nice" });
  await lists(repos.listCommentsForCommit({ commit_sha }), "id", [comment_id]);
  await lists(repos.listCommitCommentsForRepo(), "id", [comment_id]);
  await empty(repos.deleteCommitComment({ comment_id }));
  await fails(repos.deleteCommitComment({ comment_id }), 404);
  await fails(repos.merge({ base: "main", head: "feature" }), 409);
  await gives(repos.merge({ base: "main", head: "docs/configuration" }), { parents: [{}, { sha: commit_sha }] });
  await gives(client.pulls.get({ pull_number: 2 }), { merged: true });
  await repos.renameBranch({ branch: "main", new_name: "trunk" });
  await fails(repos.renameBranch({ branch: "feature", new_name: "trunk" }), 422);
  await gives(client.pulls.get({ pull_number: 1 }), {
    state: "open",
    base: { ref: "trunk", repo: { default_branch: "trunk" } },
  });
});

test("protection stops writes, until it is taken away", async () => {
  await twin.seed("small-project");
  const main = { branch: "main" };
  const sha = await branchWith(client, "work", ["a.txt", () => "a"]);
  const write = (path) => repos.createOrUpdateFileContents({ path, message: "m", content: "" });
  const parts = [
    "setAdminBranchProtection",
    "deleteAdminBranchProtection",
    "updateStatusCheckProtection",
    "removeStatusCheckProtection",
    "updatePullRequestReviewProtection",
    "deletePullRequestReviewProtection",
    "deleteBranchProtection",
  ];
  for (const name of parts) await fails(repos[name](main), 404, /not protected/);
  await fails(repos.updateBranchProtection({ ...main, enforce_admins: true }), 422);
  await repos.updateBranchProtection({
    ...main,
    required_status_checks: { strict: true, contexts: ["a"] },
    enforce_admins: false,
    required_pull_request_reviews: {},
    restrictions: null,
  });
  await gives(repos.getBranchProtection(main), { allow_force_pushes: { enabled: false } });
  await repos.setAdminBranchProtection(main);
  await gives(repos.getAdminBranchProtection(main), { enabled: true });
  await repos.updatePullRequestReviewProtection({ ...main, required_approving_review_count: 2 });
  await gives(repos.getPullRequestReviewProtection(main), { required_approving_review_count: 2 });
  await fails(write("b"), 409, /through a pull request/);
  await fails(git.updateRef({ ref: "heads/main", sha }), 422, /through a pull request/);
  await fails(repos.merge({ base: "main", head: "work" }), 409);
  await empty(repos.deletePullRequestReviewProtection(main));
  await repos.updateStatusCheckProtection({ ...main, contexts: ["build"] });
  await gives(repos.getStatusChecksProtection(main), { strict: true, contexts: ["build"] });
  await fails(git.updateRef({ ref: "heads/main", sha }), 422, /"build" is expected/);
  await repos.createCommitStatus({ sha, state: "success", context: "build" });
  await git.updateRef({ ref: "heads/main", sha });
  await empty(repos.deleteAdminBranchProtection(main));
  await write("b");
  await empty(repos.removeStatusCheckProtection(main));
  await fails(repos.getStatusChecksProtection(main), 404);
  await fails(git.updateRef({ ref: "heads/main", sha, force: true }), 422, /force-push/);
  await empty(repos.deleteBranchProtection(main));
  await gives(git.updateRef({ ref: "heads/main", sha, force: true }), { object: { sha } });
});
