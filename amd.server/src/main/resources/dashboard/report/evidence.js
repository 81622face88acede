// What makes up a score: its features, each branch's share, and the screen's questions.
import { h } from "../dom.js";
import { card, empty } from "../parts.js";
import * as words from "../words.js";

const MAX_BARS = 12;

/** Bars to both sides of a middle line. The smallest weights are added up in a last one. */
export function bars(weights) {
  const kept = new Set(
    weights.toSorted((a, b) => Math.abs(b.weight) - Math.abs(a.weight)).slice(0, MAX_BARS),
  );
  const rest = weights.filter((each) => !kept.has(each));
  const shown = weights.filter((each) => kept.has(each));
  if (rest.length)
    shown.push({ text: `${rest.length} more`, weight: rest.reduce((sum, each) => sum + each.weight, 0) });
  const above = Math.max(0, ...shown.map((each) => each.weight));
  const below = Math.max(0, ...shown.map((each) => -each.weight));
  const length = (weight) => `${(100 * weight) / (above + below || 1)}%`;
  const toBar = ({ text, title, note, weight }) =>
    h(
      "li",
      { title, "data-tone": weight > 0 ? "block" : "allow" },
      h("span.wrap", text, note && h("small.muted", note)),
      h(
        "span.track",
        h("span", {
          style: { marginLeft: length(below + Math.min(0, weight)), width: length(Math.abs(weight)) },
        }),
      ),
      h("code", words.signed(weight)),
    );
  return h("ul.bars", shown.map(toBar));
}

function decision({ role, decision: { path, malwareShare, neighbours } }) {
  const question = ({ feature, above, answer }) =>
    h(
      "li",
      { "data-answer": String(answer) },
      feature.replace("permission:android.permission.", ""),
      above != null && ` > ${above}`,
      h("strong", answer ? "yes" : "no"),
    );
  const nearest = neighbours.reduce((sum, each) => sum + each.apps, 0);
  const lead = `${words.percent(malwareShare)} of the training apps that gave these answers were malware.`;
  return card(
    `The ${role}'s questions`,
    nearest ? `${lead} The ${words.count(nearest)} nearest decided.` : lead,
    h("ol.questions", path.map(question)),
  );
}

export function evidence(report) {
  const features = report.evidence.map(({ feature, meaning, callers, weight }) => ({
    text: meaning,
    title: feature,
    note: callers && `in ${callers.join(", ")}`,
    weight,
  }));
  const branches = report.branches.weights.map(({ role, weight }) => ({ text: role, weight }));
  const sum = (baseline, start) =>
    `From ${words.score(baseline)} ${start}, they add up to ${words.score(report.score)}.`;
  return h(
    "div.pair.wide",
    card(
      "Features",
      sum(report.baseline, "with none of them"),
      features.length ? bars(features) : empty("No feature moves the score", ""),
    ),
    h(
      "div.stack",
      card("Each branch's share", sum(report.branches.baseline, "for any app"), bars(branches)),
      report.stages.filter((stage) => stage.decision).map(decision),
    ),
  );
}
