import assert from "node:assert/strict";
import test from "node:test";
import { matches } from "../../control.mjs";
import { clientFor, empty, fails, gives, lists, ME, octokit, twin } from "./client.mjs";

const { issues, reactions } = clientFor("webapp");
const [one, two, none] = [{ issue_number: 1 }, { issue_number: 2 }, { issue_number: 99 }];

test("issues are filed, filtered, changed and locked", async () => {
  await twin.seed("small-project");
  await gives(issues.create({ title: "Crash", body: "Like #2, @bob", labels: ["bug", "new"], assignees: [ME] }), {
    number: 3,
    user: { login: ME },
    labels: [{ name: "bug" }, { name: "new", color: "ededed" }],
  });
  await fails(issues.create({ body: "No title" }), 422, /missing_field/);
  await fails(issues.create({ title: "x", assignees: ["nobody"] }), 422, /assignees/);
  await fails(issues.create({ title: "x", repo: "nope" }), 404);
  await lists(issues.listForRepo({ labels: "bug" }), "number", [3, 2]);
  await lists(issues.listForRepo({ assignee: "none", direction: "asc" }), "number", [1, 2]);
  await lists(issues.listForRepo({ mentioned: "bob", creator: ME }), "number", [3]);
  await lists(issues.listForRepo({ sort: "comments" }), "number", [2, 3, 1]);
  await lists(octokit.issues.list(), "number", [3]);
  await lists(octokit.issues.listForAuthenticatedUser({ filter: "created" }), "number", [3]);
  await lists(octokit.issues.listForOrg({ org: "acme", filter: "all" }), "number", [3, 2, 1]);
  await gives(issues.update({ ...one, title: "Dark", state: "closed", state_reason: "not_planned" }), {
    state_reason: "not_planned",
    closed_by: { login: ME },
  });
  await fails(issues.update({ ...one, state: "done" }), 422);
  await lists(issues.listForRepo({ state: "closed" }), "title", ["Dark"]);
  await empty(issues.lock({ ...one, lock_reason: "resolved" }));
  await gives(issues.get(one), { locked: true, active_lock_reason: "resolved" });
  await fails(issues.lock({ ...one, lock_reason: "bored" }), 422);
  await empty(issues.unlock(one));
  await gives(issues.get(one), { locked: false });
  await fails(issues.unlock(none), 404);
  const events = await lists(issues.listEvents(one), "event", ["labeled", "renamed", "closed", "locked", "unlocked"]);
  await gives(issues.getEvent({ event_id: events[1].id }), {
    rename: { from: "Add dark mode", to: "Dark" },
    issue: { number: 1 },
  });
  await lists(issues.listEventsForRepo({ per_page: 1 }), "event", ["unlocked"]);
  await lists(issues.listEventsForTimeline(two), "event", ["labeled", "commented", "cross-referenced"]);
});

test("assignees and sub-issues", async () => {
  await twin.seed("small-project");
  await lists(issues.listAssignees(), "login", ["alice", "bob", ME, "reviewer1"]);
  await empty(issues.checkUserCanBeAssigned({ assignee: "bob" }));
  await fails(issues.checkUserCanBeAssigned({ assignee: "acme" }), 404);
  await empty(issues.checkUserCanBeAssignedToIssue({ ...one, assignee: "bob" }));
  await gives(issues.addAssignees({ ...one, assignees: ["bob", "nobody", "alice"] }), {
    assignees: [{ login: "bob" }, { login: "alice" }],
  });
  await gives(issues.removeAssignees({ ...one, assignees: ["BOB"] }), { assignee: { login: "alice" } });
  for (const change of [issues.addAssignees, issues.removeAssignees])
    await fails(change({ ...none, assignees: ["bob"] }), 404);
  const [parent, child] = [await gives(issues.get(one)), await gives(issues.get(two))];
  await issues.addSubIssue({ ...one, sub_issue_id: child.id });
  await fails(issues.addSubIssue({ ...two, sub_issue_id: parent.id }), 422, /circular/);
  await lists(issues.listSubIssues(one), "number", [2]);
  await gives(issues.getParent(two), { number: 1 });
  await issues.removeSubIssue({ ...one, sub_issue_id: child.id });
  await fails(issues.removeSubIssue({ ...one, sub_issue_id: child.id }), 404);
});

test("labels and milestones", async () => {
  await twin.seed("small-project");
  await gives(issues.createLabel({ name: "area/ui", color: "00ff00" }), { color: "00ff00" });
  await fails(issues.createLabel({ name: "BUG" }), 422, /already_exists/);
  await lists(issues.listLabelsForRepo({ per_page: 2 }), "name", ["area/ui", "bug"]);
  await lists(issues.addLabels({ ...one, labels: ["area/ui"] }), "name", ["enhancement", "area/ui"]);
  await issues.updateLabel({ name: "area/ui", new_name: "ui" });
  await fails(issues.updateLabel({ name: "ui", color: "#fff" }), 422);
  await gives(issues.getLabel({ name: "UI" }), { color: "00ff00" });
  await lists(issues.removeLabel({ ...one, name: "enhancement" }), "name", ["ui"]);
  await fails(issues.removeLabel({ ...one, name: "bug" }), 404, /Label does not exist/);
  await lists(issues.setLabels({ ...one, labels: ["ui", "question"] }), "name", ["ui", "question"]);
  await empty(issues.deleteLabel({ name: "ui" }));
  await fails(issues.deleteLabel({ name: "ui" }), 404);
  await lists(issues.listLabelsOnIssue(one), "name", ["question"]);
  await empty(issues.removeAllLabels(one));
  await gives(issues.get(one), { labels: [] });
  for (const change of [issues.addLabels, issues.setLabels, issues.removeAllLabels])
    await fails(change({ ...none, labels: [] }), 404);

  const first = { milestone_number: 1 };
  await gives(issues.createMilestone({ title: "v1", due_on: "2030-01-01T00:00:00Z" }), { number: 1 });
  await fails(issues.createMilestone({ title: "v1" }), 422, /already_exists/);
  await issues.update({ ...two, milestone: 1 });
  await gives(issues.getMilestone(first), { open_issues: 1, due_on: "2030-01-01T00:00:00Z" });
  await lists(issues.listLabelsForMilestone(first), "name", ["bug"]);
  await issues.updateMilestone({ ...first, state: "closed" });
  await fails(issues.updateMilestone({ ...first, due_on: "soon" }), 422);
  await lists(issues.listMilestones({ state: "closed" }), "title", ["v1"]);
  await empty(issues.deleteMilestone(first));
  await fails(issues.deleteMilestone(first), 404);
  await gives(issues.get(two), { milestone: null });
});

test("comments and reactions", async () => {
  await twin.seed("small-project");
  const { id: comment_id } = await gives(issues.createComment({ ...two, body: "On it" }), {
    author_association: "MEMBER",
  });
  await fails(issues.createComment({ ...two, body: " " }), 422);
  await issues.updateComment({ comment_id, body: "Done" });
  await fails(issues.updateComment({ comment_id, body: "x", repo: "api" }), 404);
  await gives(issues.getComment({ comment_id }), { body: "Done" });
  await lists(issues.listComments(two), "body", [/reproduce/, "Done"]);
  await lists(issues.listCommentsForRepo({ sort: "created", direction: "desc" }), "body", ["Done", /reproduce/]);
  await checkReactions(reactions, "Issue", two);
  await checkReactions(reactions, "IssueComment", { comment_id });
  await empty(issues.deleteComment({ comment_id }));
  await fails(issues.deleteComment({ comment_id }), 404);
  await gives(issues.get(two), { comments: 1 });
});

export async function checkReactions(api, name, subject, nameToDelete = name) {
  const { id } = await gives(api[`createFor${name}`]({ ...subject, content: "heart" }), { content: "heart" });
  matches(await api[`createFor${name}`]({ ...subject, content: "heart" }), { status: 200, data: { id } });
  await fails(api[`createFor${name}`]({ ...subject, content: "wave" }), 422);
  await lists(api[`listFor${name}`](subject), "id", [id]);
  await empty(api[`deleteFor${nameToDelete}`]({ ...subject, reaction_id: id }));
  await fails(api[`deleteFor${nameToDelete}`]({ ...subject, reaction_id: id }), 404);
}

test("automatic paging gives every issue once, in a list and in a search", async () => {
  await twin.seed("large-backlog");
  const listed = await octokit.paginate(octokit.issues.listForRepo, {
    owner: "acme",
    repo: "webapp",
    state: "all",
    per_page: 40,
  });
  assert.deepEqual(
    listed.map(({ number }) => number),
    Array.from({ length: 150 }, (_, at) => 150 - at),
  );
  const found = await octokit.paginate("GET /search/issues", { q: "repo:acme/webapp is:open", per_page: 50 });
  assert.deepEqual(
    found.map(({ id }) => id),
    listed.filter(({ state }) => state === "open").map(({ id }) => id),
  );
});
