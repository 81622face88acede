// What several pages are made of.
import { get, query } from "./api.js";
import { fill, h } from "./dom.js";
import * as words from "./words.js";

export const badge = (word, text = word) => h("span.badge", { "data-tone": word }, text);

export const heading = (title, lead, ...actions) =>
  h("header.heading", h("div", h("h1", title), lead && h("p.muted", lead)), h("div.row", actions));

export const card = (title, lead, ...content) =>
  h("section.card", h("h2", title), lead && h("p.muted", lead), content);

export const empty = (title, advice, ...actions) =>
  h("div.empty", h("strong", title), h("p.muted", advice), actions);

export const failure = (error) =>
  h("div.notice", { role: "alert", "data-tone": "block" }, words.sentence(error.message));

export const stat = (name, value, note) =>
  h("div.stat", h("span.muted", name), h("strong", value), note && h("small.muted", note));

export const table = (header, rows) =>
  h(
    "div.scroll",
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          header.map((name) => h("th", name)),
        ),
      ),
      h("tbody", rows),
    ),
  );

export const row = (...cells) =>
  h(
    "tr",
    cells.map((cell) => h("td", cell)),
  );

export const meter = (value, tone) =>
  h("span.meter", { "data-tone": tone }, h("span", { style: { width: `${100 * (value ?? 0)}%` } }));

export function toast(text, tone = "allow") {
  const note = h("div.toast.notice", { role: "status", "data-tone": tone }, text);
  document.querySelector(".toast")?.remove();
  document.body.append(note);
  setTimeout(() => note.remove(), tone === "allow" ? 3000 : 10000);
}

/** A button that is off while its work runs, and that says so if the work fails. */
export function action(text, work, ...classes) {
  const button = h(["button", ...classes].join("."), { type: "button" }, text);
  button.addEventListener("click", async () => {
    button.disabled = true;
    await (async () => work())().catch((error) => toast(words.sentence(error.message), "block"));
    button.disabled = false;
  });
  return button;
}

/** Asks before something is done. It resolves to whether the answer was yes. */
export function confirmed(title, question, verb, ...fields) {
  const dialog = h("dialog.card", h("h2", title), h("p", question), fields);
  const answer = (text, value) =>
    h(value ? "button.primary" : "button", { onclick: () => dialog.close(value) }, text);
  dialog.append(h("div.row.end", answer("Cancel", ""), answer(verb, "yes")));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

export const scanLink = (scan, from) =>
  h(
    "a.name",
    { href: `#/scans/${scan.id}${query({ from })}` },
    h("strong", scan.file),
    h("small.muted", scan.package ?? scan.input),
  );

export const scoreCell = (scan) => h("span.score", words.score(scan.score), meter(scan.score, scan.verdict));

/** A table that loads a page at a time. A search may pass several empty pages before it finds anything. */
export async function pagedTable(path, parameters, header, toRow, nothing) {
  const list = table(header, []);
  const body = list.querySelector("tbody");
  const footer = h("div.row.centre");
  let cursor = null;
  async function load() {
    let page;
    do {
      page = await get(path + query({ ...parameters, cursor }));
      cursor = page.next;
    } while (cursor && !page.items.length);
    body.append(...page.items.map(toRow));
    fill(footer, cursor && action("Show more", load));
  }
  await load();
  return h("section.card.flush", body.children.length ? [list, footer] : nothing);
}
