// The apps that wait for a label.
import { call, download, query } from "../api.js";
import { h } from "../dom.js";
import { action, badge, empty, heading, pagedTable, row, scanLink, scoreCell, toast } from "../parts.js";
import * as words from "../words.js";

export default async function review({ parameters: { reason }, reload }) {
  const tabs = [["", "All"], ...Object.entries(words.QUEUED)].map(([key, text]) =>
    h(
      "a",
      { href: `#/review${query({ reason: key })}`, "aria-current": key === (reason ?? "") && "true" },
      text,
    ),
  );

  function toRow(scan) {
    const settle = (text, news, ...request) =>
      action(text, async () => {
        await call(...request);
        toast(`${scan.file} ${news}.`);
        if (line.parentNode.children.length === 1) await reload();
        line.remove();
      });
    const label = (text, word) =>
      settle(text, `is labelled as ${word}`, "PUT", `labels/${scan.sha256}`, { label: word });
    const dismiss = settle("Dismiss", "has left the queue", "DELETE", `reviews/${scan.sha256}`);
    dismiss.classList.add("quiet");
    const choices = h("div.row.end.tight", label("Malware", "malware"), label("Benign", "benign"), dismiss);
    const line = row(
      badge(scan.verdict),
      scanLink(scan, "review"),
      scoreCell(scan),
      words.QUEUED[scan.queued],
      choices,
    );
    return line;
  }

  return [
    heading(
      "Review",
      "Labels compare the arms of a trial, and train the next models. Label the random sample too, or they favour the models that serve.",
      action("Export training data", () => download("training-data", "labelled.jsonl")),
    ),
    h("div.tabs", tabs),
    await pagedTable(
      "reviews",
      { reason },
      ["Verdict", "App", "Score", "Queued for", ""],
      toRow,
      empty(
        "Nothing waits for review",
        "Apps come here for the verdict review, when the arms of a trial disagree, or by lot.",
      ),
    ),
  ];
}
