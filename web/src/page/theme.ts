import { button } from "../dom";

/** Follows the system's light or dark theme, and gives a button that switches it. */
export function themeButton(onChange: () => void): HTMLButtonElement {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (dark: boolean) => {
    dataset.theme = dark ? "dark" : "light";
    onChange();
  };
  system.addEventListener("change", () => setDark(system.matches));
  setDark(system.matches);
  return button("Theme", "Switch between light and dark", () => setDark(dataset.theme !== "dark"));
}
