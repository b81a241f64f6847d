// Confetti, for finding every word.

import { html } from "./dom.js";

const COLOURS = ["#f2a33c", "#e5564b", "#3aa876", "#3d8fd1", "#9a6bdb", "#f5d23c"];
const PIECES = 110;

export function celebrate() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const sky = html("div", { id: "confetti", "aria-hidden": true });
  sky.style.cssText =
    "position: fixed; inset: 0; z-index: 9; overflow: hidden; pointer-events: none";
  const falls = Array.from({ length: PIECES }, (_, at) => {
    const piece = sky.appendChild(html("div"));
    piece.style.cssText = `position: absolute; top: -20px; left: ${100 * Math.random()}%;
      width: 9px; height: 15px; border-radius: 2px; background: ${COLOURS[at % COLOURS.length]}`;
    const [drift, turns] = [40 * Math.random() - 20, 2 + 3 * Math.random()];
    const transform = `translate(${drift}vw, 110vh) rotate3d(1, 1, 1, ${turns}turn)`;
    const timing = { duration: 1800 + 1600 * Math.random(), delay: 700 * Math.random() };
    return piece.animate({ transform }, { ...timing, easing: "ease-in" }).finished;
  });
  document.body.append(sky);
  Promise.all(falls).finally(() => sky.remove());
}
