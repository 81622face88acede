// Figures and names as people read them.

/** Rounded down, so that a score never looks as if it had reached a threshold that it missed. */
export const score = (value) => (value == null ? "–" : (Math.floor(value * 100 + 1e-9) / 100).toFixed(2));

export const percent = (share) =>
  share == null ? "–" : `${(100 * share).toFixed(share === 0 || share === 1 ? 0 : 1)}%`;

export const count = (number) => number.toLocaleString("en");

export const signed = (weight) => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(3)}`;

export const duration = (micros) =>
  micros < 1000
    ? `${micros} µs`
    : micros < 1e6
      ? `${(micros / 1e3).toFixed(1)} ms`
      : `${(micros / 1e6).toFixed(1)} s`;

export const time = (text) =>
  new Date(text).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

export const VERDICTS = {
  block: "The app should be blocked",
  review: "The app needs review",
  unknown: "The app could not be judged",
  monitor: "The app should be monitored",
  allow: "Nothing speaks against the app",
};

export const QUEUED = { verdict: "Its verdict", disagreement: "The arms disagree", sample: "Random sample" };
