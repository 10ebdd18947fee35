import { Fragment, type ReactNode, useEffect, useRef } from "react";
import type { Loading } from "../api.ts";
import { Link } from "../router.tsx";

interface PageProps {
  title: string;
  /** Before the title. */
  mark?: ReactNode;
  under?: [title: string, path: string];
  /** Shown in a line under the title. Empty ones are left out. */
  facts?: ReactNode[];
  actions?: ReactNode;
  children: ReactNode;
}

/** Renders a list whose entries are only ever identified by their place. */
export function inOrder<Item>(items: readonly Item[], show: (item: Item, at: number) => ReactNode): ReactNode {
  return items.map((item, at) => <Fragment key={at}>{show(item, at)}</Fragment>);
}

export function Facts({ of }: { of: readonly ReactNode[] }): ReactNode {
  return <div className="facts">{inOrder(of, (fact) => (fact ? <span>{fact}</span> : null))}</div>;
}

export function Page({ title, mark, under, facts, actions, children }: PageProps): ReactNode {
  return (
    <>
      <title>{`${title} · Checkpoint`}</title>
      <header className="page-head">
        <div>
          {under && (
            <Link className="under" to={under[1]}>
              ← {under[0]}
            </Link>
          )}
          <div className="headline">
            <h1>{title}</h1>
            {mark}
          </div>
          {facts && <Facts of={facts} />}
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </>
  );
}

export function Part({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="part" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <div className="aside">{aside}</div>
      </header>
      {children}
    </section>
  );
}

/** One of Checkpoint's own messages, with what is in backticks set as code. */
export function Prose({ text }: { text: string }): ReactNode {
  return inOrder(text.split(/`([^`]+)`/), (piece, at) => (at % 2 === 1 ? <code>{piece}</code> : piece));
}

export function Notices({
  tone,
  of,
}: {
  tone: "bad" | "warn";
  of: readonly (string | null | undefined | false)[];
}): ReactNode {
  return inOrder(of, (text) =>
    text ? (
      <p className={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
        <Prose text={text} />
      </p>
    ) : null,
  );
}

export function Empty({
  title,
  command,
  children,
}: {
  title: string;
  command?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="empty card">
      <h3>{title}</h3>
      <p>{children}</p>
      {command && <code className="command">{command}</code>}
    </div>
  );
}

/** What has arrived stays in view when a later request fails. */
export function Loaded<Value>({
  from,
  children,
}: {
  from: Loading<Value>;
  children(data: Value): ReactNode;
}): ReactNode {
  const { data, error } = from;
  return (
    <>
      <Notices tone="bad" of={[error?.message]} />
      {data === undefined ? !error && <p className="loading">Loading…</p> : children(data)}
    </>
  );
}

export function Dialog({ title, close, children }: { title: string; close(): void; children: ReactNode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} onClose={close} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button type="button" className="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {children}
    </dialog>
  );
}

export function Table({ heads, children }: { heads: readonly string[]; children: ReactNode }): ReactNode {
  return (
    <div className="card scrolls">
      <table>
        <thead>
          <tr>
            {inOrder(heads, (head) => (
              <th>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
