/** Where in the workbench a link leads: `#kind=which`, or no fragment for the start. */

export type Kind =
  "play" | "read" | "vary" | "recipe" | "guide" | "blank" | "help" | "draft" | "rules";

export function route(kind: Kind, which?: string): string {
  return which ? `#${kind}=${which}` : `#${kind}`;
}

export function go(kind: Kind, which?: string): void {
  location.hash = route(kind, which);
}

export function present(): { kind: string; which: string } {
  const [, kind = "", which = ""] = /^#?([^=]*)=?(.*)$/s.exec(location.hash) ?? [];
  return { kind, which };
}
