// The bytes that a stage looked at, as a grey picture.
import { h } from "../dom.js";
import { card } from "../parts.js";

export function picture({ role, picture: { width, height, pixels } }) {
  const canvas = h("canvas.bytes", { width, height, role: "img", "aria-label": "The file's bytes in grey" });
  const colours = [...atob(pixels)]
    .map((byte) => byte.charCodeAt(0))
    .flatMap((grey) => [grey, grey, grey, 255]);
  canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(colours), width), 0, 0);
  return card(
    "Its bytes as a picture",
    `What the ${role} stage saw, from the first byte at the top left to the last. Black is 0, and white 255.`,
    canvas,
  );
}
