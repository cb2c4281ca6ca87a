/** Finding passages of the manual: its paragraphs, rows of tables and rules. */

import { el } from "../../dom";

/** The passages that fit under one heading, with the words marked. */
export interface Finding {
  place: string;
  title: string;
  passages: Element[];
}

const HEADING = "[data-place]";

const bookOf = ({ place }: Finding) => place.split(/[/:]/)[0];

/** A word finds those that start with it, and its other forms. Signs are sought only if alone. */
function patternsOf(query: string): string[] {
  const words = query.match(/[\p{L}\p{N}]+/gu);
  if (!words) return [query.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")];
  return words.map((word) => {
    const stem = word.replace(/(?<=...)(ing|e?s|e)$/i, "");
    const ending = `(?:ing|e?s|e)${/e$/i.test(word) ? "" : "?"}`;
    return `(?<![\\p{L}\\p{N}])(?:${stem}${ending}(?!\\p{L})|${word})`;
  });
}

function marked(passage: Element, pattern: RegExp): Element {
  const copy = passage.cloneNode(true) as Element;
  if (copy.matches("pre")) {
    const lines = copy.textContent.split("\n").filter((line) => pattern.test(line));
    copy.textContent = lines.map((line) => line.trim()).join("\n");
  }
  const texts = [copy, ...copy.querySelectorAll("*")].flatMap((each) =>
    [...each.childNodes].filter((node) => node instanceof Text),
  );
  for (const text of texts)
    text.replaceWith(
      ...text.data.split(pattern).map((part, at) => (at % 2 ? el("mark", {}, part) : part)),
    );
  return copy.matches("tr") ? el("table", {}, copy) : copy;
}

/** Within each book, headings and definitions that have all the words come first, and then rules. */
export function search(pages: Element[], query: string): Finding[] {
  const patterns = patternsOf(query);
  const each = patterns.map((pattern) => new RegExp(pattern, "iu"));
  const any = new RegExp(`(${patterns.join("|")})`, "iu");
  const fits = (text: string) => each.every((pattern) => pattern.test(text));
  const found: (Finding & { rank: number })[] = [];
  for (const page of pages) {
    const title = page.querySelector(HEADING)?.textContent ?? "";
    let heading = "";
    for (const part of page.querySelectorAll<HTMLElement>(`${HEADING}, p, li, pre, tbody tr`)) {
      const text = part.textContent;
      const section = found.at(-1);
      if (part.dataset.place) {
        heading = text;
        found.push({
          place: part.dataset.place,
          title: text === title ? title : `${title} › ${text}`,
          passages: [],
          rank: fits(text) ? 2 : 0,
        });
      } else if (section && any.test(text) && fits(`${heading} ${text}`)) {
        section.passages.push(marked(part, any));
        if (fits(part.querySelector("td")?.textContent ?? "")) section.rank ||= 1;
        if (part.matches("pre") && text.match(/^.+(?= means )/gm)?.some(fits)) section.rank = 2;
      }
    }
  }
  const books = found.map(bookOf);
  return found
    .filter(({ rank, passages }) => rank || passages.length)
    .sort((a, b) => books.indexOf(bookOf(a)) - books.indexOf(bookOf(b)) || b.rank - a.rank);
}
