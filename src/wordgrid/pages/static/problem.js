// An error, in a bubble that points at its cause. It floats, so nothing moves as it comes and goes.

import { $, html } from "./dom.js";

const GAP = 8;
const bubble = html(
  "div",
  { id: "bubble", hidden: "" },
  html("p", { id: "problem", role: "alert" }),
  html("button", { type: "button", id: "retry" }, "Try again"),
  html("button", { type: "button", "aria-label": "Dismiss this message" }, "×"),
);
let cause = null;

// Above its cause, since a phone's keyboard covers what is below; and always on the screen.
function place() {
  if (bubble.hidden) return;
  const view = visualViewport;
  const box = (
    cause?.closest(".field, .card") ?? document.querySelector("main")
  ).getBoundingClientRect();
  const width = Math.min(Math.max(box.width, 320), 560, view.width - 2 * GAP);
  bubble.style.width = `${width}px`;
  const within = (wanted, start, room) =>
    Math.max(start + GAP, Math.min(wanted, start + room - GAP));
  const height = bubble.offsetHeight;
  const [above, below] = [box.top - height - GAP, box.bottom + GAP];
  const wanted = above >= view.offsetTop || !cause ? above : below;
  const top = within(wanted, view.offsetTop, view.height - height);
  bubble.className =
    cause && Math.abs(top - wanted) <= GAP ? (wanted === above ? "above" : "below") : "";
  bubble.style.top = `${top}px`;
  bubble.style.left = `${within(box.left, view.offsetLeft, view.width - width)}px`;
}

export function showProblem(message, element = null, retry = null) {
  Object.assign($("retry"), { hidden: !retry, onclick: retry });
  cause?.removeAttribute("aria-invalid");
  cause?.removeAttribute("aria-describedby");
  cause = message ? element : null;
  cause?.closest("details")?.setAttribute("open", "");
  cause?.setAttribute("aria-invalid", true);
  cause?.setAttribute("aria-describedby", "problem");
  bubble.hidden = !message;
  $("problem").textContent = message
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/[^.?]$/, "$&.");
  place();
}

document.body.append(bubble);
bubble.lastChild.addEventListener("click", () => (bubble.hidden = true));
addEventListener("keydown", ({ key }) => key === "Escape" && (bubble.hidden = true));
addEventListener("scroll", place);
for (const event of ["resize", "scroll"]) visualViewport.addEventListener(event, place);
