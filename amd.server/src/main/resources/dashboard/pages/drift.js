// How far the latest apps are from the static model's training data.
import { get } from "../api.js";
import { h } from "../dom.js";
import { card, empty, heading, meter, stat } from "../parts.js";
import * as words from "../words.js";

/** With fewer, the server gives no advice. */
const MIN_APPS = 200;

function advice({ apps, retrain }) {
  if (retrain.length) return h("div.notice", { "data-tone": "review" }, `Retrain: ${retrain.join("; ")}.`);
  return apps < MIN_APPS
    ? h(
        "div.notice",
        { "data-tone": "unknown" },
        `It takes ${MIN_APPS} apps to say whether to retrain. Fewer differ by chance.`,
      )
    : h("div.notice", { "data-tone": "allow" }, "The latest apps are like the training data.");
}

export default async function drift() {
  const now = await get("drift");
  const title = heading(
    "Drift",
    "The latest 10,000 apps since the server started, against the static model's training data.",
  );
  if (!now.apps)
    return [
      title,
      h(
        "section.card",
        empty("No apps to compare yet", "Each app that is scanned without a recording counts."),
      ),
    ];
  const bars = Object.entries(now.unfamiliar).map(([name, share]) =>
    h("li", h("code", name.replace("android.permission.", "")), meter(share, "accent"), words.percent(share)),
  );
  return [
    title,
    advice(now),
    h(
      "div.stats",
      stat("Apps compared", words.count(now.apps)),
      stat(
        "Shift of their scores",
        now.scoreShift?.toFixed(3) ?? "–",
        "Population stability index; above 0.25 is major",
      ),
      stat(
        "With unfamiliar permissions",
        words.percent(now.unfamiliarShare),
        "Above 20% calls for retraining",
      ),
    ),
    card(
      "Permissions that the training data lacked",
      "The share of the latest apps that ask for each.",
      bars.length
        ? h("ul.shares", bars)
        : empty("There are none", "The model has met every Android permission that these apps ask for."),
    ),
  ];
}
