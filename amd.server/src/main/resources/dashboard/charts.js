// Charts in the colours of the theme. They are drawn on a canvas, tooltips too, so no name in them is markup.
import { h } from "./dom.js";

const live = new Set();

/** Takes a function from the palette to ECharts' options. */
export function chart(description, height, options) {
  const element = h("div.chart", {
    role: "img",
    "aria-label": description,
    style: { height: `${height}px` },
  });
  let drawn;
  const each = {
    element,
    draw() {
      drawn?.dispose();
      drawn = echarts.init(element);
      drawn.setOption(themed(options));
    },
    close() {
      observer.disconnect();
      drawn?.dispose();
      live.delete(each);
    },
  };
  const observer = new ResizeObserver(() => element.isConnected && each.draw());
  observer.observe(element);
  live.add(each);
  return element;
}

function themed(options) {
  const style = getComputedStyle(document.documentElement);
  const palette = new Proxy({}, { get: (_, name) => style.getPropertyValue(`--${name}`).trim() });
  const text = { color: palette.muted };
  const axis = {
    axisLine: { lineStyle: { color: palette.line } },
    axisTick: { show: false },
    axisLabel: text,
    nameTextStyle: text,
    splitLine: { lineStyle: { color: palette.line } },
  };
  const own = options(palette);
  const styled = (axes) =>
    [axes].flat().map((each) => ({ ...axis, ...each, axisLabel: { ...text, ...each.axisLabel } }));
  return {
    animation: false,
    textStyle: { fontFamily: style.fontFamily },
    ...own,
    legend: own.legend && {
      top: 0,
      icon: "roundRect",
      itemWidth: 12,
      itemHeight: 12,
      textStyle: text,
      ...own.legend,
    },
    tooltip: {
      renderMode: "richText",
      confine: true,
      backgroundColor: palette.surface,
      borderColor: palette.line,
      textStyle: { color: palette.text },
      ...own.tooltip,
    },
    xAxis: styled(own.xAxis),
    yAxis: styled(own.yAxis),
  };
}

/** Frees the charts that have left the page. */
export const sweepCharts = () => live.forEach((each) => each.element.isConnected || each.close());

export const redrawCharts = () => live.forEach((each) => each.element.isConnected && each.draw());
