// The analyst's own verdict on an app.
import { call, get } from "../api.js";
import { fill, h } from "../dom.js";
import { action, badge, card, toast } from "../parts.js";
import * as words from "../words.js";

async function openNextInQueue() {
  const [next] = (await get("reviews?limit=1")).items;
  location.hash = next ? `#/scans/${next.id}?from=review` : "#/review";
}

export async function labelling(sha256, inQueue) {
  const path = `labels/${sha256}`;
  const content = h("div.stack.label");
  function show(known) {
    const note = h("input", { placeholder: "A note, if you like", "aria-label": "Note" });
    const give = (text, label) =>
      action(text, async () => {
        show(await call("PUT", path, { label, note: note.value }));
        toast(`Labelled as ${label}.`);
        if (inQueue) await openNextInQueue();
      });
    const stored = known && [
      h("div.row", badge(known.label), h("span.muted", `by ${known.analyst}, ${words.time(known.time)}`)),
      known.note && h("p.wrap", known.note),
      h(
        "small.muted",
        known.facts
          ? "Its facts are kept for training."
          : "Its facts will be kept when it is next scanned, if they can be read.",
      ),
      h(
        "div.row",
        action("Remove the label", () => call("DELETE", path).then(show)),
      ),
    ];
    fill(
      content,
      stored || [
        note,
        h("div.row.even", give("Malware", "malware"), give("Benign", "benign")),
        inQueue && h("small.muted", "A label opens the next app in the queue."),
      ],
    );
  }
  show((await get(`apps/${sha256}`)).label && (await get(path)));
  return card("Label", null, content);
}
