import { History, type SlackSeed } from "./history.ts";
import { hireStaff } from "./staff.ts";

export function build(scope: SlackSeed): void {
  const past = new History(scope);
  const everyone = [...hireStaff(past), "checkpoint"];
  const general = past.channel("general", {
    members: everyone,
    topic: "Company news",
    purpose: "Announcements for everyone at Acme",
  });
  const engineering = past.channel("engineering", {
    members: everyone,
    topic: "Release 2.4 is next. On call: David",
    purpose: "Releases, reviews and anything that crosses teams",
  });
  const backend = past.channel("backend", {
    members: ["bob", "alice", "david", "hugo", "checkpoint"],
    topic: "API, billing and jobs",
    purpose: "The services behind the app",
  });
  const frontend = past.channel("frontend", {
    members: ["carol", "alice", "elena", "hugo", "checkpoint"],
    topic: "Web app",
    purpose: "Everything in the browser",
  });
  const design = past.channel("design", {
    members: ["elena", "carol", "farid", "checkpoint"],
    purpose: "Mockups, critique and research",
  });
  const random = past.channel("random", { members: everyone, purpose: "Not work" });
  past.group("alice", "oncall", "On call", ["david"]);
  past.group("alice", "backend-team", "Backend team", ["bob", "david"]);
  past.bookmark("david", engineering, "Deploy runbook", "https://wiki.acme.com/runbooks/deploy");

  past.say({ days: 7 }, general, "alice", "Please welcome @hugo, who joins us to look after quality.", {
    reactions: { wave: ["bob", "carol", "elena"] },
    replies: [["hugo", "Thanks, all. Send me your flakiest tests."]],
  });
  past.say({ days: 2, hours: 5 }, general, "farid", "The roadmap review has moved to next week.");
  past.say({ hours: 27 }, general, "grace", "Support closed 212 tickets. Most of the rest are about Safari.");

  const rules = "Deploy rules: nothing goes out after 16:00 on Fridays, and every migration needs a rollback plan.";
  past.say({ days: 6, hours: 3 }, engineering, "david", rules, { pinned: true, reactions: { "+1": ["alice", "bob"] } });
  past.say({ days: 4 }, engineering, "bob", "Release 2.3.1 is in production. It fixes the duplicate invoices.", {
    reactions: { tada: ["alice", "grace", "farid"] },
  });
  past.say({ days: 2, hours: 1 }, engineering, "alice", "What still blocks release 2.4?", {
    replies: [
      ["carol", "The Safari login bug. I have a fix in review."],
      ["bob", "The rate limiter needs one more load test."],
      ["alice", "Then we ship once both are done. @hugo, please run the regression suite after that."],
    ],
  });
  past.say({ hours: 22 }, engineering, "hugo", "Regression results for 2.4 are attached. One failure, in checkout.", {
    file: {
      name: "regression-2.4.csv",
      title: "Regression results",
      text: "suite,passed,failed\nlogin,48,0\nbilling,112,0\ncheckout,63,1\n",
    },
    reactions: { eyes: ["bob"] },
  });
  past.say({ hours: 3 }, engineering, "grace", "When you refund a customer, please post the refund id here.");

  past.say({ days: 5 }, backend, "bob", "The orders query takes 900 ms at p95. It scans the whole table.", {
    replies: [
      ["david", "A partial index on open orders should do it."],
      ["bob", "Added. It is down to 40 ms."],
    ],
  });
  past.say({ hours: 9 }, backend, "david", "The staging database gets upgraded tomorrow at 09:00 UTC.", {
    reactions: { ok_hand: ["bob"] },
  });
  past.say({ hours: 5 }, backend, "bob", "The plan for the load test is at https://wiki.acme.com/rate-limiter");

  past.say({ days: 3 }, frontend, "carol", "Found the Safari login bug: the cookie is dropped after the redirect.", {
    reactions: { bug: ["hugo"] },
    replies: [["hugo", "I can reproduce it on iOS too."]],
  });
  past.say({ hours: 8 }, frontend, "carol", "Dark mode is on staging. @elena, could you check the charts?");

  past.say({ days: 4, hours: 6 }, design, "elena", "Here are the colour tokens for dark mode.", {
    file: {
      name: "dark-mode-tokens.json",
      title: "Dark mode tokens",
      text: '{ "background": "#14161a", "text": "#e8eaed", "accent": "#7aa2f7" }\n',
    },
    reactions: { heart: ["carol", "farid"] },
  });
  past.say({ hours: 26 }, design, "farid", "Four of the five people we interviewed missed the export button.");

  past.say({ days: 3 }, random, "grace", "Lunch poll: noodles or tacos?", {
    reactions: { ramen: ["bob", "elena"], taco: ["alice", "carol", "david"] },
  });
  past.say({ hours: 30 }, random, "david", "Someone left a blue umbrella in the small meeting room.");
  past.finish(engineering);
}
