import { Fragment, type ReactNode, useCallback, useState } from "react";
import type { About } from "../src/dashboard/app.ts";
import { AboutContext, keepToken, useApi } from "./api.ts";
import { SHORTCUTS, useShortcuts } from "./keyboard.ts";
import { Contained } from "./parts/contained.tsx";
import { Dialog, Empty, Loaded, Page, Prose } from "./parts/frame.tsx";
import { Link, useAddress } from "./router.tsx";
import { SECTIONS, type Section } from "./sections.tsx";
import { switchTheme } from "./theme.ts";

function Brand(): ReactNode {
  return (
    <div className="brand">
      <img src="/icon.svg" alt="" width={22} height={22} /> Checkpoint
    </div>
  );
}

function Locked({ message, retry }: { message: string; retry(): void }): ReactNode {
  const [wasTried, setTried] = useState(false);
  const [token, setToken] = useState("");
  return (
    <form
      className="locked card"
      onSubmit={(event) => {
        event.preventDefault();
        keepToken(token.trim().replace(/^.*#token=/, ""));
        setTried(true);
        retry();
      }}
    >
      <Brand />
      <h1>This dashboard is locked</h1>
      <p className="muted">
        <Prose text={message} />
      </p>
      <input type="password" aria-label="Token or key" required onChange={({ target }) => setToken(target.value)} />
      {wasTried && <p className="bad">That was not accepted.</p>}
      <button type="submit" className="button primary">
        Unlock
      </button>
    </form>
  );
}

function Menu({ about, current, showHelp }: { about: About; current?: Section; showHelp(): void }): ReactNode {
  return (
    <aside className="menu">
      <Brand />
      <div className="project" title={about.project}>
        {about.project}
      </div>
      <nav aria-label="Sections">
        {SECTIONS.map((section) => (
          <Fragment key={section.path}>
            {section.group && <div className="group">{section.group}</div>}
            <Link to={section.path} aria-current={section === current ? "page" : undefined}>
              {section.title}
            </Link>
          </Fragment>
        ))}
      </nav>
      <footer>
        <button type="button" onClick={switchTheme}>
          Light or dark <kbd>t</kbd>
        </button>
        <button type="button" onClick={showHelp}>
          Shortcuts <kbd>?</kbd>
        </button>
        <span>
          v{about.version}
          {about.read_only && " · read-only"}
        </span>
      </footer>
    </aside>
  );
}

function Shortcuts({ close }: { close(): void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" close={close}>
      <dl className="shortcuts">
        {SHORTCUTS.map(([keys, action]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>
              <kbd>{keys.join(" ")}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

function Shell({ about }: { about: About }): ReactNode {
  const { pathname } = useAddress();
  const [first = "", ...rest] = pathname.split("/").filter(Boolean);
  const section = SECTIONS.find(({ path }) => path === `/${first}`);
  const [isHelping, setHelping] = useState(false);
  const showHelp = useCallback(() => setHelping(true), []);
  useShortcuts(showHelp);
  return (
    <AboutContext value={about}>
      <Menu about={about} current={section} showHelp={showHelp} />
      <main key={pathname}>
        <Contained>
          {section?.page(...rest) ?? (
            <Page title="No such page">
              <Empty title="Nothing is at this address">Choose a page from the menu.</Empty>
            </Page>
          )}
        </Contained>
      </main>
      {isHelping && <Shortcuts close={() => setHelping(false)} />}
    </AboutContext>
  );
}

export function App(): ReactNode {
  const about = useApi<About>("/about");
  if (about.error?.status === 401) return <Locked message={about.error.message} retry={about.reload} />;
  return <Loaded from={about}>{(data) => <Shell about={data} />}</Loaded>;
}
