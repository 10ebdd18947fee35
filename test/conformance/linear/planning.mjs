import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { matches } from "../control.mjs";
import { idOf, invalid, item, linear, listed, missing, NO_ID, startEachFrom } from "./setup.mjs";

describe("teams and projects", () => {
  startEachFrom("small-project");

  it("knows the viewer and the workspace", async () => {
    const viewer = await linear.viewer;
    matches(viewer, { email: "agent@acme.com", isMe: true, admin: true, initials: "CA" });
    assert.deepEqual(await listed(viewer.assignedIssues()), ["ENG-10", "ENG-7"]);
    assert.deepEqual(await listed(viewer.teams(), "key"), ["DES", "ENG"]);
    matches(await linear.organization, { name: "Acme", urlKey: "acme", userCount: 7 });
    matches(await linear.rateLimitStatus, { limits: [{ allowedAmount: 2500 }] });
  });

  it("manages users", async () => {
    const bob = await idOf("users", "Bob Martinez");
    const bobs = (more) => listed(linear.users({ filter: { email: { startsWith: "bob" } }, ...more }), "id");
    await linear.updateUser("me", { statusLabel: "Busy" });
    matches(await linear.user("me"), { statusLabel: "Busy" });
    await invalid(linear.updateUser("me", { displayName: "bob" }), /taken/);
    await linear.userChangeRole(bob, "admin");
    await linear.suspendUser(bob);
    matches(await item("users", { id: bob }), { admin: true, active: false });
    assert.deepEqual([await bobs(), await bobs({ includeDisabled: true })], [[], [bob]]);
    await invalid(linear.updateIssue("ENG-6", { assigneeId: bob }), /suspended/);
    await linear.unsuspendUser(bob);
    assert.deepEqual(await bobs(), [bob]);
    await invalid(linear.suspendUser("me"), /own account/);
    await missing(linear.unsuspendUser(NO_ID), "User");
    await missing(linear.userChangeRole(NO_ID, "guest"), "User");
  });

  it("creates, renames, deletes and restores a team", async () => {
    const team = await (await linear.createTeam({ name: "Platform", cyclesEnabled: true, triageEnabled: true })).team;
    matches(team, { key: "PLA", issueCount: 0 });
    assert.deepEqual([(await team.activeCycle).number, (await team.defaultIssueState).name], [1, "Backlog"]);
    assert.equal((await team.states()).nodes.length, 8);
    await invalid(linear.createTeam({ name: "Other", key: "ENG" }), /already exists/);
    await linear.updateTeam(await idOf("teams", "Design"), { key: "UX" });
    assert.equal((await linear.issue("DES-1")).identifier, "UX-1");
    await invalid(linear.updateTeam(team.id, { key: "TOO LONG" }), /key must be/);

    await linear.deleteTeam(team.id);
    await linear.deleteTeam("UX");
    assert.deepEqual(await listed(linear.teams(), "key"), ["ENG"]);
    matches(await item("issues", { identifier: "UX-1" }), { archivedAt: /^20/ });
    await invalid(linear.deleteTeam("ENG"), /last team/);
    await linear.unarchiveTeam("UX");
    assert.deepEqual(await listed((await linear.team("UX")).issues()), ["UX-2", "UX-1"]);
    await missing(linear.unarchiveTeam(NO_ID), "Team");
  });

  it("manages a team's members", async () => {
    const input = { teamId: await idOf("teams", "Design"), userId: await idOf("users", "Bob Martinez") };
    const { teamMembershipId: id } = await linear.createTeamMembership(input);
    await invalid(linear.createTeamMembership(input), /already a member/);
    await linear.updateTeamMembership(id, { sortOrder: 3 });
    matches(await linear.teamMembership(id), { ...input, sortOrder: 3 });
    assert.deepEqual(await listed(linear.teamMemberships({ first: 1 }), "id"), [id]);
    await linear.deleteTeamMembership(id);
    assert.deepEqual(await listed((await linear.team(input.teamId)).members(), "displayName"), [
      "elena",
      "carol",
      "agent",
    ]);
    await missing(linear.updateTeamMembership(id, { sortOrder: 1 }), "TeamMembership");
    await invalid(
      linear.deleteTeamMembership((await item("team_memberships", { userId: input.userId })).id),
      /last team/,
    );
  });

  it("manages a workflow", async () => {
    const input = { teamId: await idOf("teams", "Design"), name: "Testing", type: "started", color: "#00ff00" };
    const { workflowStateId: id } = await linear.createWorkflowState(input);
    await invalid(linear.createWorkflowState({ ...input, type: "triage" }), /type must be one of/);
    await linear.updateWorkflowState(id, { name: "QA" });
    await invalid(linear.updateWorkflowState(id, { name: "In Review" }), /already exists/);
    const started = () =>
      listed(linear.workflowStates({ filter: { team: { key: { eq: "DES" } }, type: { eq: "started" } } }), "name");
    assert.deepEqual(await started(), ["QA", "In Review", "In Progress"]);
    await linear.archiveWorkflowState(id);
    assert.deepEqual(await started(), ["In Review", "In Progress"]);
    await invalid(
      linear.archiveWorkflowState(await idOf("workflow_states", "In Progress", { teamKey: "DES" })),
      /issues in this status/,
    );
    await invalid(
      linear.archiveWorkflowState(await idOf("workflow_states", "Todo", { teamKey: "DES" })),
      /last status/,
    );
  });

  it("takes a project from the backlog to the trash", async () => {
    const teamIds = [await idOf("teams", "Engineering")];
    const project = await (
      await linear.createProject({ name: "Themes", teamIds, content: "# Plan", leadId: (await linear.viewer).id })
    ).project;
    matches(project, { state: "backlog", progress: 0, documentContent: { content: "# Plan" } });
    assert.deepEqual(
      [(await project.status).name, await listed(project.members(), "displayName")],
      ["Backlog", ["agent"]],
    );
    await invalid(linear.createProject({ name: "Long", teamIds, description: "x".repeat(256) }), /255/);
    await invalid(linear.updateIssue("DES-2", { projectId: project.id }), /Discrepancy/);
    for (const id of ["ENG-1", "ENG-2"]) await linear.updateIssue(id, { projectId: project.id });
    const done = (await linear.projectStatuses()).nodes.find(({ type }) => type === "completed");
    await linear.updateProject(project.slugId, { statusId: done.id });
    matches(await item("projects", { name: "Themes" }), {
      state: "completed",
      progress: 0.625,
      issueCount: 2,
      teamNames: ["Engineering"],
    });
    await invalid(linear.updateProject(project.id, { teamIds: [await idOf("teams", "Design")] }), /has issues/);

    await linear.archiveProject(project.id);
    assert.deepEqual(await listed(linear.projects(), "name"), ["Customer Portal"]);
    await linear.unarchiveProject(project.id);
    assert.deepEqual(await listed(linear.projects({ filter: { status: { type: { eq: "completed" } } } }), "name"), [
      "Themes",
    ]);
    await linear.deleteProject(project.id);
    matches(await linear.project(project.id), { trashed: true });
    for (const method of ["archiveProject", "unarchiveProject", "deleteProject"])
      await missing(linear[method](NO_ID), "Project");
  });

  it("takes a project's health from its last update", async () => {
    const projectId = await idOf("projects", "Customer Portal");
    const health = async () => (await linear.project(projectId)).health;
    const { projectUpdateId: id } = await linear.createProjectUpdate({ projectId, body: "Late.", health: "atRisk" });
    await invalid(linear.createProjectUpdate({ projectId }), /body is required/);
    assert.equal(await health(), "atRisk");
    await linear.updateProjectUpdate(id, { health: "offTrack" });
    matches(await linear.projectUpdate(id), { body: "Late.", health: "offTrack" });
    await invalid(linear.updateProjectUpdate(id, { body: " " }), /empty/);
    await linear.archiveProjectUpdate(id);
    assert.equal(await health(), "onTrack");
    await linear.unarchiveProjectUpdate(id);
    assert.equal(await health(), "offTrack");
    await linear.deleteProjectUpdate(id);
    assert.deepEqual(await listed(linear.projectUpdates(), "health"), ["onTrack"]);
    for (const verb of ["archive", "unarchive", "delete"])
      await missing(linear[`${verb}ProjectUpdate`](NO_ID), "ProjectUpdate");
  });

  it("manages milestones", async () => {
    const [projectId, beta] = [
      await idOf("projects", "Customer Portal"),
      await idOf("project_milestones", "Private beta"),
    ];
    matches(await linear.projectMilestone(beta), { progress: 56.25, status: "next" });
    const { projectMilestoneId: id } = await linear.createProjectMilestone({ projectId, name: "Audit" });
    await invalid(linear.createProjectMilestone({ projectId, name: "audit" }), /already has/);
    await linear.updateProjectMilestone(id, { targetDate: "2020-01-01" });
    await invalid(linear.updateProjectMilestone(id, { name: "Private beta" }), /already has/);
    await linear.deleteProjectMilestone(beta);
    assert.deepEqual(await listed(linear.projectMilestones(), "status"), ["overdue", "next"]);
    matches(await item("issues", { identifier: "ENG-3" }), { milestoneName: null, projectId });
    await missing(linear.deleteProjectMilestone(beta), "ProjectMilestone");
  });

  it("manages documents", async () => {
    const { documentId: id } = await linear.createDocument({ title: "Notes", content: "One", issueId: "ENG-2" });
    await invalid(linear.createDocument({ title: "Homeless" }), /Exactly one of/);
    await linear.updateDocument(id, { content: "Two", projectId: await idOf("projects", "Customer Portal") });
    matches(await item("documents", { id }), { content: "Two", issueId: null, projectName: "Customer Portal" });
    await invalid(linear.updateDocument(id, { title: "" }), /empty/);
    await linear.deleteDocument(id);
    matches(await linear.document(id), { trashed: true });
    assert.deepEqual(await listed(linear.documents(), "title"), ["Portal scope"]);
    await linear.unarchiveDocument(id);
    assert.deepEqual(await listed(linear.documents(), "title"), ["Notes", "Portal scope"]);
    for (const method of ["deleteDocument", "unarchiveDocument"]) await missing(linear[method](NO_ID), "Document");
  });
});

describe("cycles", () => {
  startEachFrom("sprint-planning");
  const sprint = (number) => item("cycles", { number });

  it("plans an issue into the next cycle, on the team's scale", async () => {
    const numbers = (flag) => listed(linear.cycles({ filter: { [flag]: { eq: true } } }), "number");
    assert.deepEqual(await Promise.all(["isPast", "isPrevious", "isActive", "isNext"].map(numbers)), [
      [2, 1],
      [2],
      [3],
      [4],
    ]);
    matches(await linear.cycle("ENG°2"), { name: "Sprint 2", progress: 1 });
    const [teamId, cycleId] = [await idOf("teams", "Engineering"), (await sprint(4)).id];
    const issue = await (await linear.createIssue({ teamId, cycleId, title: "Planned", estimate: 7 })).issue;
    assert.deepEqual([issue.estimate, (await issue.state).name, (await issue.cycle).number], [8, "Todo", 4]);
    await invalid(linear.updateIssue(issue.id, { estimate: 0 }), /zero/);
    await invalid(linear.createCycle({ teamId, startsAt: new Date(), endsAt: new Date() }), /not supported/);
  });

  it("moves cycles without letting them overlap", async () => {
    const [active, next] = [await sprint(3), await sprint(4)];
    const later = (instant, days) => new Date(Date.parse(instant) + days * 86_400_000).toISOString();
    await linear.updateCycle(active.id, { endsAt: later(active.endsAt, 2) });
    matches(await sprint(4), { startsAt: later(next.startsAt, 2) });
    await invalid(linear.updateCycle(active.id, { startsAt: new Date() }), /cannot be changed/);
    await linear.cycleShiftAll({ id: next.id, daysToShift: 7 });
    matches(await sprint(5), { startsAt: later(next.endsAt, 7) });
    await invalid(linear.cycleShiftAll({ id: active.id, daysToShift: 1 }), /upcoming/);
  });

  it("starts the next cycle early, and archives one", async () => {
    const { id } = await sprint(4);
    await invalid(linear.cycleStartUpcomingCycleToday((await sprint(5)).id), /next upcoming/);
    await linear.cycleStartUpcomingCycleToday(id);
    const active = await (await linear.team("ENG")).activeCycle;
    assert.deepEqual(await listed(active.issues(), "number"), [15, 14, 13, 11, 10, 9]);
    await linear.archiveCycle(id);
    matches(await item("issues", { number: 9 }), { cycleName: null, archivedAt: null });
    await missing(linear.archiveCycle(NO_ID), "Cycle");
  });
});
