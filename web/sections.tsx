import type { ReactNode } from "react";
import { ChaosPage, ChaosSweeps } from "./pages/chaos.tsx";
import { ComparePage } from "./pages/compare.tsx";
import { GatePage, Gates } from "./pages/gates.tsx";
import { Overview } from "./pages/overview.tsx";
import { RedTeamPage, RedTeamReports } from "./pages/redteam.tsx";
import { ReviewPage } from "./pages/review.tsx";
import { Reviews } from "./pages/reviews.tsx";
import { RunPage } from "./pages/run/run.tsx";
import { Runs } from "./pages/runs.tsx";
import { Scenarios } from "./pages/scenarios.tsx";
import { SessionPage } from "./pages/session.tsx";
import { Sessions } from "./pages/sessions.tsx";
import { Trends } from "./pages/trends.tsx";

export interface Section {
  path: string;
  title: string;
  /** Typed after `g`. */
  key: string;
  /** The heading that it is under in the menu, where a new one begins. */
  group?: string;
  /** From the parts of the path after its own, which are still encoded. */
  page(...parts: (string | undefined)[]): ReactNode;
}

function runsPage(id?: string, _against?: string, other?: string): ReactNode {
  if (id === undefined) return <Runs />;
  return other === undefined ? <RunPage id={id} /> : <ComparePage left={id} right={other} />;
}

export const SECTIONS: Section[] = [
  { path: "/", title: "Overview", key: "o", page: () => <Overview /> },
  {
    path: "/gates",
    title: "Gates",
    key: "g",
    group: "Before release",
    page: (id) => (id ? <GatePage id={id} /> : <Gates />),
  },
  { path: "/runs", title: "Runs", key: "r", page: runsPage },
  { path: "/trends", title: "Trends", key: "t", page: () => <Trends /> },
  { path: "/scenarios", title: "Scenarios", key: "s", page: () => <Scenarios /> },
  { path: "/redteam", title: "Red team", key: "a", page: (id) => (id ? <RedTeamPage id={id} /> : <RedTeamReports />) },
  { path: "/chaos", title: "Chaos", key: "c", page: (id) => (id ? <ChaosPage id={id} /> : <ChaosSweeps />) },
  {
    path: "/supervision",
    title: "Supervision",
    key: "u",
    group: "At work",
    page: (id) => (id ? <SessionPage id={id} /> : <Sessions />),
  },
  {
    path: "/reviews",
    title: "Reviews",
    key: "i",
    page: (id) => (id ? <ReviewPage id={id} /> : <Reviews />),
  },
];
