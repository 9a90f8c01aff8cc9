// What outlasts a reload. Several tabs share it, so each file has a key of its own.

import { notify } from "./notices";

const PREFIX = "ich:";

/** A browser may refuse any use of its storage. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export const recall = (key: string) => storage()?.getItem(PREFIX + key) ?? undefined;

/** Each value whose key has this start, by the rest of its key. */
export function recallAll(start: string): [string, string][] {
  const all = Object.entries<string>(storage() ?? {}).filter(([key]) => key.startsWith(PREFIX + start));
  return all.map(([key, value]) => [key.slice(PREFIX.length + start.length), value]);
}

export function store(key: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
  } catch {
    notify("The browser's storage is full or switched off, so a reload would lose this. Download your files.", "fault");
  }
}

/** Hears what other tabs store under keys with this start. */
export function watch(start: string, hear: (rest: string, value?: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX + start)) hear(key.slice(PREFIX.length + start.length), newValue ?? undefined);
  });
}
