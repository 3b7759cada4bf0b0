import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";

type ThemeName = "light" | "dark";

/** For canvases, which must be redrawn when the colours change. */
export const Theme = createContext<ThemeName>("light");

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function apply(isDark: boolean): ThemeName {
  const theme = isDark ? "dark" : "light";
  document.documentElement.style.colorScheme = theme;
  return theme;
}

/** Follows the system's setting, and lets the user overrule it. */
export function useTheme(): [ThemeName, () => void] {
  const [theme, setTheme] = useState(() => apply(prefersDark.matches));
  useEffect(() => {
    prefersDark.onchange = ({ matches }) => setTheme(apply(matches));
  }, []);
  return [theme, () => setTheme(apply(theme === "light"))];
}

/** The present value of a colour variable. */
export function colour(name: string): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
