// All scans that have ended. The filters are in the address, so a search can be shared.
import { download, query } from "../api.js";
import { h } from "../dom.js";
import { action, badge, empty, heading, pagedTable, row, scanLink, scoreCell } from "../parts.js";
import * as words from "../words.js";

/** The start of a day in the analyst's own zone, or of one after it. */
function midnight(day, later) {
  const time = new Date(`${day}T00:00`);
  time.setDate(time.getDate() + later);
  return time.toJSON();
}

function filters({ q, verdict, from, to }) {
  const option = (word, text) => h("option", { value: word, selected: word === verdict }, text);
  const search = (event) => {
    event.preventDefault();
    location.hash = `#/history${query(Object.fromEntries(new FormData(event.currentTarget)))}`;
  };
  return h(
    "form.filters",
    { onsubmit: search },
    h(
      "label.grow",
      "Search",
      h("input", { type: "search", name: "q", value: q, placeholder: "File, package or SHA-256" }),
    ),
    h(
      "label",
      "Verdict",
      h(
        "select",
        { name: "verdict" },
        h("option", { value: " " }, "any"),
        Object.keys(words.VERDICTS).map((word) => option(word, word)),
      ),
    ),
    h("label", "From", h("input", { type: "date", name: "from", value: from })),
    h("label", "To", h("input", { type: "date", name: "to", value: to })),
    h("button.primary", "Search"),
  );
}

export default async function history({ parameters }) {
  const text = parameters.q?.trim();
  const wanted = {
    [/^[0-9a-f]{64}$/i.test(text) ? "sha256" : "q"]: text,
    verdict: parameters.verdict?.trim(),
    since: parameters.from && midnight(parameters.from, 0),
    until: parameters.to && midnight(parameters.to, 1),
  };
  const toRow = (scan) =>
    row(
      badge(scan.verdict),
      scanLink(scan),
      scoreCell(scan),
      scan.label && badge(scan.label),
      scan.submitter,
      words.time(scan.received),
    );
  const nothing = query(wanted)
    ? empty("No scan matches", "Try fewer filters.", h("a", { href: "#/history" }, "Show all"))
    : empty(
        "Nothing has been scanned yet",
        "Each scan is listed here when it has ended.",
        h("a", { href: "#/scan" }, "Scan an app"),
      );
  const save = () => download(`scans${query({ ...wanted, format: "csv", limit: 1000 })}`, "scans.csv");
  return [
    heading("History", null, action("Save the newest 1,000 as CSV", save)),
    filters(parameters),
    await pagedTable(
      "scans",
      wanted,
      ["Verdict", "App", "Score", "Label", "Sent by", "Received"],
      toRow,
      nothing,
    ),
  ];
}
