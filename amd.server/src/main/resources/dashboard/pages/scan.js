// Takes apps and their recordings, and scans them.
import { call, get, query, session } from "../api.js";
import { fill, h } from "../dom.js";
import { badge, card, failure, heading, row, scanLink, scoreCell, table } from "../parts.js";
import * as words from "../words.js";

const RECORDING = /\.(strace|pcap|pcapng|log|txt|json)(\.gz)?$/i;
const FACTS = /\.(jsonl?|ndjson)(\.gz)?$/i;
const stem = (file) => file.name.replace(/\.[^.]+(\.gz)?$/i, "").toLowerCase();

/** One app has all recordings. Of several, each has those of its name, and the rest are scanned alone. */
function group(files) {
  const apps = files.filter((file) => !RECORDING.test(file.name) && !FACTS.test(file.name));
  const owner = (file) =>
    RECORDING.test(file.name) && (apps.length === 1 ? apps[0] : apps.find((app) => stem(app) === stem(file)));
  return files
    .filter((file) => !owner(file))
    .map((file) => ({
      file,
      input: apps.includes(file) ? "app" : FACTS.test(file.name) ? "facts" : "recording",
      traces: files.filter((other) => owner(other) === file),
    }));
}

function submit({ file, input, traces }) {
  const form = new FormData();
  form.append("file", file);
  traces.forEach((trace) => form.append("trace", trace));
  return call("POST", `scans${query({ input, explain: true })}`, form);
}

async function scanAll(files, progress, signal) {
  const jobs = group(files).map((job) => ({ ...job, line: h("li", h("span.spinner"), job.file.name) }));
  fill(
    progress,
    jobs.length > 0 &&
      card(
        "This batch",
        null,
        h(
          "ul.batch",
          jobs.map((job) => job.line),
        ),
      ),
  );
  for (const job of jobs) {
    try {
      const report = await submit(job);
      fill(job.line, badge(report.verdict), scanLink(report));
      if (jobs.length === 1 && !signal.aborted) location.hash = `#/scans/${report.id}`;
    } catch (error) {
      fill(job.line, h("strong", job.file.name), failure(error));
    }
  }
}

async function latest() {
  const { items } = await get("scans?limit=6");
  const rows = items.map((scan) =>
    row(badge(scan.verdict), scanLink(scan), scoreCell(scan), words.time(scan.received)),
  );
  return (
    items.length > 0 && h("section.card.flush", table(["Verdict", "Latest scans", "Score", "Received"], rows))
  );
}

export default async function scan({ signal }) {
  const progress = h("div", { "aria-live": "polite" });
  const picker = h("input", { type: "file", multiple: true });
  const recent = h("div");
  const showLatest = async () => session.may("analyst") && !signal.aborted && fill(recent, await latest());
  const take = (files) =>
    scanAll([...files], progress, signal)
      .then(showLatest)
      .catch((error) => fill(recent, failure(error)));
  picker.addEventListener("change", () => {
    take(picker.files);
    picker.value = "";
  });
  const zone = h(
    "label.drop",
    {
      ondragover: () => zone.classList.add("over"),
      ondragleave: () => zone.classList.remove("over"),
      ondrop: (event) => {
        zone.classList.remove("over");
        take(event.dataTransfer.files);
      },
    },
    h("img", { src: "ui/icon.svg", alt: "" }),
    h("strong", "Drop an app here, with any recordings of it"),
    h("span.muted", "or click to choose. With several apps, app.strace belongs to app.apk."),
    picker,
  );
  await showLatest();
  return [heading("Scan", "Get a verdict on an app, with its reasons."), zone, progress, recent];
}
