// How a stage judged a recording over time, and what went on inside it.
import { chart } from "../charts.js";
import { h } from "../dom.js";
import { card } from "../parts.js";
import { bars } from "./evidence.js";

/** Both charts have these margins, so that their steps line up. */
const MARGINS = { left: 48, right: 56 };

function timeline({ steps, alarm }) {
  const line = (name, color, type) => ({
    name,
    type: "line",
    showSymbol: steps.length < 20,
    color,
    lineStyle: { width: 2, type },
    data: steps.map((step) => step[name]),
  });
  // Attention keeps to the lower third, below the lines.
  const most = Math.max(...steps.map((step) => step.attention));
  const alarmed =
    alarm &&
    Math.max(
      0,
      steps.findLastIndex((step) => step.step <= alarm.step),
    );
  return chart("The score, the anomaly and the attention at each step", 260, (palette) => ({
    legend: {},
    grid: { ...MARGINS, top: 44, bottom: 26 },
    tooltip: { trigger: "axis" },
    xAxis: {
      type: "category",
      data: steps.map((step) => (step.time == null ? `step ${step.step}` : `${step.time} s`)),
    },
    yAxis: [
      { type: "value", min: 0, max: 1 },
      {
        type: "value",
        name: "attention",
        max: Number((3 * most).toPrecision(1)),
        splitLine: { show: false },
      },
    ],
    series: [
      {
        ...line("score", palette.block, "solid"),
        markLine: {
          symbol: "none",
          label: { formatter: "alarm", color: palette.block },
          data: alarm ? [{ xAxis: alarmed }] : [],
        },
      },
      line("anomaly", palette.monitor, "dashed"),
      {
        name: "attention",
        type: "bar",
        yAxisIndex: 1,
        z: 1,
        color: palette.accent,
        itemStyle: { opacity: 0.35 },
        data: steps.map((step) => step.attention),
      },
    ],
  }));
}

/** Units are sorted by their mean, so that those which act together lie together. */
function heatMap({ columns, stepsPerColumn }) {
  const total = (unit) => columns.reduce((sum, column) => sum + column[unit], 0);
  const units = [...columns[0].keys()].sort((a, b) => total(a) - total(b));
  const cells = columns.flatMap((column, x) => units.map((unit, y) => [x, y, column[unit]]));
  const reach = Math.max(0.01, ...cells.map((cell) => Math.abs(cell[2])));
  return chart("The hidden state of each unit at each step", 260, (palette) => ({
    grid: { ...MARGINS, top: 8, bottom: 26 },
    tooltip: {
      formatter: ({ value: [x, y, state] }) => `unit ${units[y]}, step ${x * stepsPerColumn}: ${state}`,
    },
    xAxis: { type: "category", data: columns.map((_, x) => `step ${x * stepsPerColumn}`) },
    yAxis: {
      type: "category",
      data: units,
      name: "units",
      nameLocation: "middle",
      axisLabel: { show: false },
    },
    visualMap: {
      min: -reach,
      max: reach,
      right: 0,
      top: "middle",
      itemWidth: 10,
      text: [`+${reach}`, `−${reach}`],
      textStyle: { color: palette.muted },
      inRange: { color: [palette.accent, palette.surface, palette.review] },
    },
    series: [{ type: "heatmap", progressive: 0, data: cells }],
  }));
}

export function behaviour(stage) {
  const { alarm, ignored } = stage.timeline;
  const lead = [
    alarm
      ? `The alarm was raised at step ${alarm.step}${alarm.time == null ? "" : `, after ${alarm.time} s`}.`
      : "No step raised the alarm.",
    " Anomaly is the share of benign steps that are less unusual.",
    ignored.length > 0 && ` The model does not read: ${ignored.join(", ")}.`,
  ];
  const parts = (title, attribution, name) =>
    attribution?.weights.length > 0 &&
    card(title, null, bars(attribution.weights.map((each) => ({ text: name(each), weight: each.weight }))));
  return [
    card(
      "Behaviour over time",
      lead,
      timeline(stage.timeline),
      stage.states && [h("h3", "Hidden states of the network"), heatMap(stage.states)],
    ),
    stage.calls &&
      h(
        "div.pair",
        parts("Calls", stage.calls, (each) => each.call),
        parts("Steps", stage.steps, (each) => `steps ${each.steps}`),
      ),
  ];
}
