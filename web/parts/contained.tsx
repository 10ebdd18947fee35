import { Component, type ReactNode } from "react";
import { Notices } from "./frame.tsx";

interface State {
  failure?: string;
}

/** Without this, one record that cannot be drawn would blank the whole dashboard. */
export class Contained extends Component<{ children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { failure: `This page could not be drawn, which is a bug in Checkpoint: ${String(error)}` };
  }

  override render(): ReactNode {
    return this.state.failure === undefined ? this.props.children : <Notices tone="bad" of={[this.state.failure]} />;
  }
}
