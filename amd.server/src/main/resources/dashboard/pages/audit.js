// Who changed what.
import { h } from "../dom.js";
import { badge, empty, heading, pagedTable, row } from "../parts.js";
import * as words from "../words.js";

export default async function audit() {
  const toRow = (change) =>
    row(
      words.time(change.time),
      change.actor,
      badge("plain", change.topic),
      h("code", change.subject),
      h("span.wrap", change.detail),
    );
  return [
    heading("Audit", "Each change of model, policy, token or quarantine."),
    await pagedTable(
      "audit",
      {},
      ["Time", "By", "Topic", "Subject", "Change"],
      toRow,
      empty("Nothing has changed yet", ""),
    ),
  ];
}
