/** The language reference and the recipes, from the project's own pages, for the Help panel. */

import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { Marked } from "marked";
import { PROJECT, filesIn } from "./places.js";

const DOCS = join(PROJECT, "docs");
const BOOKS = ["language", "recipes"];

/** As a link in the repository names a heading. @param {string} heading */
function anchorOf(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");
}

/**
 * A link to a page that the site does not carry is left as its words.
 * @param {string} name @param {string} markdown @param {Set<string>} carried
 */
function rendered(name, markdown, carried) {
  const marked = new Marked({
    renderer: {
      html: () => "",
      heading({ depth, text, tokens }) {
        const place = depth === 1 ? name : `${name}:${anchorOf(text)}`;
        const tag = `h${depth + 1}`;
        return `<${tag} data-place="${place}" tabindex="-1">${this.parser.parseInline(tokens)}</${tag}>`;
      },
      table({ header, rows }) {
        // Where the heads are not shown, a cell that is one of three or more says its own.
        const columns = header.map(({ text }, at) =>
          at && header.length > 2 ? ` data-column="${text.replace(/[`"]/g, "")}"` : "",
        );
        const heads = header.map((cell) => this.tablecell(cell)).join("");
        const lines = rows.map((row) =>
          row.map(({ tokens }, at) => `<td${columns[at]}>${this.parser.parseInline(tokens)}</td>`),
        );
        const body = lines.map((cells) => `<tr>${cells.join("\n")}</tr>`).join("\n");
        return `<table><thead><tr>${heads}</tr></thead><tbody>${body}</tbody></table>`;
      },
      link({ href, tokens }) {
        const [file, anchor] = href.split("#");
        const page = file ? posix.join(posix.dirname(name), file).replace(/\.md$/, "") : name;
        const words = this.parser.parseInline(tokens);
        if (!carried.has(page)) return words;
        return `<a href="#help=${page}${anchor ? `:${anchor}` : ""}">${words}</a>`;
      },
    },
  });
  return marked.parse(markdown, { async: false });
}

/** An `article` for each page. A heading's `data-place` is what follows `#help=` in a link to it. */
export function manual() {
  const names = BOOKS.flatMap((book) => [
    book,
    ...filesIn(join(DOCS, book)).map(([file]) => `${book}/${file.replace(/\.md$/, "")}`),
  ]);
  const page = (/** @type {string} */ name) =>
    rendered(name, readFileSync(join(DOCS, `${name}.md`), "utf8"), new Set(names));
  return names.map((name) => `<article>${page(name)}</article>`).join("\n");
}
