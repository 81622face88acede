// What serves each role, the deployments, and the two arms of a trial. It follows the server while it is open.
import { call, get, query, session } from "../api.js";
import { chart, sweepCharts } from "../charts.js";
import { fill, h } from "../dom.js";
import {
  action,
  badge,
  card,
  confirmed,
  empty,
  failure,
  heading,
  row,
  stat,
  table,
  toast,
} from "../parts.js";
import * as words from "../words.js";

const REFRESH_MILLIS = 2000;

function controls(version, refresh) {
  const path = `deployments/${encodeURIComponent(version.id)}`;
  const control = (verb, question, request, ...fields) =>
    action(verb, async () => {
      if (!(await confirmed(`${verb} ${version.name}?`, question, verb, fields))) return;
      const now = await request();
      toast(`${now.id} is ${now.state.replace("-", " ")}.`);
      await refresh();
    });
  const percent = h("input", { type: "number", min: 1, max: 99, value: 10 });
  const trial = (parameters) => call("PUT", `${path}/traffic${query(parameters)}`);
  const live = ["serving", "on-trial"].includes(version.state);
  const candidate = !["serving", "refused"].includes(version.state);
  return h(
    "div.row.end.tight",
    candidate &&
      !live &&
      control("Shadow", "It will score every app, and decide nothing.", () => trial({ traffic: "shadow" })),
    candidate &&
      control(
        "Split",
        "It will decide for a share of the apps.",
        () => trial({ traffic: "split", percent: percent.value }),
        h("label", "Percent", percent),
      ),
    candidate && control("Promote", "It will decide every scan.", () => call("POST", `${path}/promote`)),
    live && control("Roll back", "What served before it comes back.", () => call("POST", `${path}/rollback`)),
  );
}

const traffic = (version) => (version.traffic === "shadow" ? "in shadow" : `decides ${version.percent}%`);

function deployments(versions, refresh) {
  const toRow = (version) =>
    row(
      h("span.name", h("strong", version.name), h("small.muted", version.version)),
      badge(version.state, version.state.replace("-", " ")),
      h("span.wrap", version.state === "on-trial" ? traffic(version) : version.reason),
      session.may("administrator") && controls(version, refresh),
    );
  return card(
    "Deployments",
    null,
    versions.length
      ? table(["Candidate", "State", "", ""], versions.toReversed().map(toRow))
      : empty(
          "Only the built-in stages are here",
          "Put a candidate on trial with amd stages shadow PATH --server URL.",
        ),
  );
}

const rate = ({ share, low, high, hits, cases }) =>
  cases
    ? h(
        "span.name",
        h("strong", words.percent(share)),
        h("small.muted", `${hits} of ${cases}; ${words.percent(low)} to ${words.percent(high)}`),
      )
    : h("span.muted", "no labels yet");

function verdictChart(arms) {
  const verdicts = Object.keys(words.VERDICTS);
  const series = (name, arm, color) => ({
    name,
    type: "bar",
    barMaxWidth: 32,
    itemStyle: { color, borderRadius: [3, 3, 0, 0] },
    data: verdicts.map((verdict) => +((100 * arm.verdicts[verdict]) / (arm.scans || 1)).toFixed(1)),
  });
  return chart("The share of each verdict in each arm", 290, (palette) => ({
    legend: {},
    grid: { left: 44, right: 8, top: 34, bottom: 24 },
    tooltip: { trigger: "axis", valueFormatter: (value) => `${value}%` },
    xAxis: { type: "category", data: verdicts },
    yAxis: { type: "value", axisLabel: { formatter: "{value}%" } },
    series: [
      series("stable", arms.stable, palette.unknown),
      series("candidate", arms.candidate, palette.accent),
    ],
  }));
}

function comparison(arms, running) {
  const line = (name, read) => row(name, read(arms.stable), read(arms.candidate));
  const changes = arms.changes
    .filter((change) => change.stable !== change.candidate)
    .map((change) =>
      h("span.change", badge(change.stable), "→", badge(change.candidate), words.count(change.scans)),
    );
  return card(
    [running ? "Trial of " : "Last trial, of ", h("code", arms.id), running && badge("serving", "live")],
    "Recall and false alarms count labelled apps, with 95% intervals.",
    h(
      "div.stats",
      stat(
        "Same verdict",
        words.percent(arms.agreement.share),
        `of ${words.count(arms.agreement.cases)} scans by both arms`,
      ),
      stat(
        "Decided by the candidate",
        words.count(arms.candidate.decided),
        `and ${words.count(arms.stable.decided)} by the stable arm`,
      ),
      stat("Second scans dropped", words.count(arms.dropped), "to keep up with the traffic"),
    ),
    h(
      "div.pair",
      table(
        ["", "Stable", "Candidate"],
        [
          line("Scans", (arm) => words.count(arm.scans)),
          line("Recall", (arm) => rate(arm.recall)),
          line("False alarms", (arm) => rate(arm.falseAlarms)),
          line("Errors and time-outs", (arm) => `${arm.errors} and ${arm.timeouts}`),
          line(
            "Median and slowest 1%",
            (arm) => `${words.duration(arm.medianMicros)} and ${words.duration(arm.p99Micros)}`,
          ),
        ],
      ),
      verdictChart(arms),
    ),
    changes.length > 0 &&
      h("div.row", changes, h("a", { href: "#/review?reason=disagreement" }, "Review the disagreements")),
  );
}

function roles(stages) {
  const toRow = (stage) =>
    row(
      h("strong", stage.role),
      badge(stage.serving ? "serving" : "standby"),
      `${stage.bundle} ${stage.version}`,
      h("code", stage.model),
    );
  return card("Roles", null, table(["Role", "State", "Bundle", "Model"], stages.map(toRow)));
}

export default async function stages({ signal }) {
  const trouble = h("div");
  const content = h("div.stack");
  let shown;
  async function refresh() {
    const now = await get("stages");
    fill(trouble);
    if (signal.aborted || JSON.stringify(now) === shown) return;
    shown = JSON.stringify(now);
    const running = now.deployments.some((version) => version.state === "on-trial");
    sweepCharts();
    fill(
      content,
      deployments(now.deployments, refresh),
      now.comparison && comparison(now.comparison, running),
      roles(now.stages),
    );
  }
  await refresh();
  const timer = setInterval(
    () => (signal.aborted ? clearInterval(timer) : refresh().catch((error) => fill(trouble, failure(error)))),
    REFRESH_MILLIS,
  );
  return [heading("Stages", "What serves each role, and what is on trial."), trouble, content];
}
