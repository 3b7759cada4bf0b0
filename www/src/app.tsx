import { useEffect, useRef, useState } from "preact/hooks";
import { ConversationView } from "./conversation/view.tsx";
import { LiveView } from "./live/view.tsx";
import logo from "./logo.svg";
import { ToolsView } from "./tools/view.tsx";
import { Icon } from "./ui/icon.tsx";
import { Theme, useTheme } from "./ui/theme.ts";

const VIEWS = [
  { hash: "#conversation", label: "Conversation", View: ConversationView },
  { hash: "#tools", label: "Tools", View: ToolsView },
  { hash: "#live", label: "Live", View: LiveView },
] as const;

const viewInUrl = () => VIEWS.find(({ hash }) => hash === location.hash) ?? VIEWS[0];

export function App() {
  const [current, setCurrent] = useState(viewInUrl);
  const [theme, toggleTheme] = useTheme();
  // A view starts when it is first shown, and then stays mounted so that it keeps its data.
  const started = useRef(new Set<string>()).current.add(current.hash);
  useEffect(() => {
    const follow = () => setCurrent(viewInUrl());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);

  return (
    <Theme.Provider value={theme}>
      <header class="masthead">
        <h1>
          <img src={logo} alt="" width={26} height={26} />
          contextfold <span>playground</span>
        </h1>
        <nav aria-label="Views">
          {VIEWS.map(({ hash, label }) => (
            <a key={hash} href={hash} aria-current={hash === current.hash ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <p>
          <Icon name="lock" /> Nothing leaves this page unless you connect a model
        </p>
        <button
          type="button"
          class="quiet square"
          aria-label={`Use the ${theme === "dark" ? "light" : "dark"} theme`}
          onClick={toggleTheme}
        >
          <Icon name={theme === "dark" ? "sun" : "moon"} />
        </button>
      </header>
      {VIEWS.filter(({ hash }) => started.has(hash)).map(({ hash, label, View }) => (
        <main key={hash} aria-label={label} hidden={hash !== current.hash}>
          <View />
        </main>
      ))}
    </Theme.Provider>
  );
}
