// One scan: its verdict, and why.
import { call, download, get, session } from "../api.js";
import { h } from "../dom.js";
import { action, badge, card, empty, heading, meter, row, scoreCell, table } from "../parts.js";
import { behaviour } from "../report/behaviour.js";
import { evidence } from "../report/evidence.js";
import { labelling } from "../report/labelling.js";
import { picture } from "../report/picture.js";
import * as words from "../words.js";

const POLL_MILLIS = 1000;

function summary(report) {
  const fact = (name, value) => value && [h("dt", name), h("dd", value)];
  const others =
    session.may("analyst") && report.sha256 && `#/history?q=${encodeURIComponent(report.sha256)}`;
  return h(
    "section.card.verdict",
    { "data-tone": report.verdict },
    h(
      "div.figure",
      badge(report.verdict),
      h("strong", words.score(report.score)),
      meter(report.score, report.verdict),
      h("span", words.VERDICTS[report.verdict]),
    ),
    h(
      "dl",
      fact("Package", report.package),
      fact(
        "Family",
        report.family &&
          `${report.family.name}, with a probability of ${words.score(report.family.probability)}`,
      ),
      fact("SHA-256", report.sha256 && h("a", { href: others }, h("code", report.sha256))),
      fact("Recordings", report.recordings.join(", ")),
      fact("Received", `${words.time(report.received)}, from ${report.submitter}`),
      fact("Reference", report.reference),
      fact("Pipeline", [
        h("code", report.pipeline),
        report.arm && `, arm ${report.arm}`,
        report.cached && ", verdict reused",
      ]),
    ),
  );
}

function remarks(report) {
  const remark = (tone, kind, text) => h("div.notice", { "data-tone": tone }, h("strong", kind), " ", text);
  const { override } = report;
  return [
    override && remark(report.verdict, "Policy:", `${override.list} by ${override.by}. ${override.reason}`),
    report.problems.map((problem) => remark("unknown", `Problem (${problem.code}):`, problem.message)),
    report.tampering.map((sign) => remark("review", "Tampering:", sign)),
    report.cautions.map((caution) => remark("monitor", "Caution:", caution)),
    report.stages
      .flatMap((stage) => stage.findings ?? [])
      .map((finding) => remark("review", `${finding.name}:`, finding.message)),
  ];
}

function path(report) {
  const node = (outcome, name, figure, note, title) =>
    h(
      "li",
      { "data-outcome": outcome, title },
      h("span.muted", name),
      h("strong", figure),
      h("small.muted", note),
    );
  const stages = report.stages.map((stage) =>
    node(
      stage.outcome,
      stage.role,
      stage.score == null ? stage.outcome : words.score(stage.score),
      stage.reason ?? words.duration(stage.micros),
      `${stage.bundle}, model ${stage.model}`,
    ),
  );
  const fromPart = report.parts?.some((part) => part.score === report.score);
  const source = fromPart ? "the highest, with its parts" : `of ${report.fusion}`;
  const fused = node(
    report.score == null ? "skipped" : "fused",
    "fusion",
    words.score(report.score),
    report.score == null ? "no score" : source,
  );
  return stages.length > 0 && card("Path through the stages", null, h("ol.path", stages, fused));
}

function parts(report) {
  const toRow = (part) =>
    row(
      badge(part.verdict),
      h("span.name", h("strong", part.file), h("small.muted", part.package)),
      scoreCell(part),
      h(
        "span.wrap",
        part.stages
          .flatMap((stage) => stage.findings ?? [])
          .map((finding) => finding.message)
          .join("; "),
      ),
    );
  return (
    report.parts &&
    card(
      "Apps and code inside it",
      "The worst verdict and the highest score count for the whole.",
      table(["Verdict", "Part", "Score", ""], report.parts.map(toRow)),
    )
  );
}

function unexplained(report, from) {
  const explain = async () => {
    const again = await call("POST", `scans/${report.id}/repeat?explain=true`);
    location.hash = `#/scans/${again.id}${from ? "?from=review" : ""}`;
  };
  const offer = session.may("analyst") && action("Scan again and explain", explain, "primary");
  return h("section.card", empty("This scan has no explanation", "Its caller did not ask for one.", offer));
}

function pending(scan, signal, reload) {
  setTimeout(() => signal.aborted || reload(), POLL_MILLIS);
  const cancel = action("Cancel the scan", () => call("DELETE", `scans/${scan.id}`).then(reload));
  return [
    heading(scan.file),
    h(
      "section.card",
      empty([h("span.spinner"), `The scan is ${scan.state}`], "Its report will appear here.", cancel),
    ),
  ];
}

export default async function report({ id, parameters: { from }, signal, reload }) {
  const scan = await get(`scans/${encodeURIComponent(id)}`);
  if (!scan.verdict) return pending(scan, signal, reload);
  const save = (text, format) =>
    action(text, () => download(`scans/${scan.id}?format=${format}`, `${scan.id}.${format}`), "quiet");
  const labelled =
    session.may("analyst") &&
    scan.input === "app" &&
    scan.sha256 &&
    (await labelling(scan.sha256, from === "review"));
  return [
    heading(scan.file, null, save("JSON", "json"), save("SARIF", "sarif")),
    h(labelled ? "div.pair.wide" : "div", summary(scan), labelled),
    remarks(scan),
    parts(scan),
    path(scan),
    scan.evidence ? evidence(scan) : scan.score != null && unexplained(scan, from),
    scan.stages.filter((stage) => stage.picture).map(picture),
    scan.stages.filter((stage) => stage.timeline).map(behaviour),
  ];
}
