// An error, in a bubble that points at its cause. It floats, so nothing moves as it comes and goes.

import { $, html, present } from "./dom.js";

const GAP = 8;
const dismiss = html("button", { type: "button", "aria-label": "Dismiss this message" }, "×");
const bubble = html(
  "div",
  { id: "bubble", hidden: "" },
  html("p", { id: "problem", role: "alert" }),
  html("button", { type: "button", id: "retry" }, "Try again"),
  dismiss,
);
const view = present(visualViewport);
/** @type {Element | null} */
let cause = null;

/**
 * The nearest position to `wanted` that keeps a gap from both ends of the `room`.
 * @param {number} wanted
 * @param {number} start
 * @param {number} room
 */
const within = (wanted, start, room) => Math.max(start + GAP, Math.min(wanted, start + room - GAP));

// The bubble goes above its cause if there is room, since a phone's keyboard covers what is below.
function place() {
  if (bubble.hidden) return;
  const anchor = cause?.closest(".field, .card") ?? present(document.querySelector("main"));
  const box = anchor.getBoundingClientRect();
  const width = Math.min(Math.max(box.width, 320), 560, view.width - 2 * GAP);
  bubble.style.width = `${width}px`;
  const height = bubble.offsetHeight;
  const fitsAbove = box.top - height - GAP >= view.offsetTop;
  const side = fitsAbove || !cause ? "above" : "below";
  const wanted = side === "above" ? box.top - height - GAP : box.bottom + GAP;
  const top = within(wanted, view.offsetTop, view.height - height);
  // A bubble that had to move to stay on the screen would point at the wrong thing.
  const pointsAtCause = cause && Math.abs(top - wanted) <= GAP;
  bubble.className = pointsAtCause ? side : "";
  bubble.style.top = `${top}px`;
  bubble.style.left = `${within(box.left, view.offsetLeft, view.width - width)}px`;
}

/**
 * An empty `message` hides the bubble.
 * @param {string} message
 * @param {Element | null} [element]
 * @param {(() => void) | null} [retry]
 */
export function showProblem(message, element = null, retry = null) {
  Object.assign($("retry"), { hidden: !retry, onclick: retry });
  cause?.removeAttribute("aria-invalid");
  cause?.removeAttribute("aria-describedby");
  cause = message ? element : null;
  cause?.closest("details")?.setAttribute("open", "");
  cause?.setAttribute("aria-invalid", "true");
  cause?.setAttribute("aria-describedby", "problem");
  bubble.hidden = !message;
  $("problem").textContent = message
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/[^.?]$/, "$&.");
  place();
}

document.body.append(bubble);
dismiss.addEventListener("click", () => {
  bubble.hidden = true;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") bubble.hidden = true;
});
addEventListener("scroll", place);
for (const event of ["resize", "scroll"]) view.addEventListener(event, place);
