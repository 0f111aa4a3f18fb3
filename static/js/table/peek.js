// @ts-check
// The slow peek (搓牌): the last card comes covered, and is peeled open from a corner or an edge.
import { $, $$, on } from "../lib/dom.js";
import { preferences } from "../lib/preferences.js";

/** @typedef {number[]} Point Its x and y, from the cover's top left corner. */
const [cover, flap] = [$("#peek"), $("#peek-flap")];
/** @type {string | null} */
let covered = null;
/** @type {{finger: Point, rim: Point} | null} Where the finger came down, and the point that it holds. */
let grip = null;

function show(/** @type {boolean} */ isCovered) {
  cover.hidden = !isCovered;
  cover.style.clipPath = "";
  flap.hidden = true;
  grip = null;
  $("#dock").classList.toggle("is-peeking", isCovered);
}

/** @param {{turn: boolean}} you */
export function syncPeek(you) {
  const cards = $$("#mine [data-card]");
  const last = you.turn && cards.length === 5 ? cards[4].dataset.card : null;
  if (last !== covered) show(Boolean(last && preferences.peek));
  covered = last;
}

/**
 * The part of the card on which `side` is not negative.
 * @param {(point: Point) => number} side
 * @returns {Point[]}
 */
function part(side) {
  const [width, height] = [cover.offsetWidth, cover.offsetHeight];
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
  return corners.flatMap((from, n) => {
    const to = corners[(n + 1) % 4];
    const share = side(from) / (side(from) - side(to));
    const crossing = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
    return [...(side(from) >= 0 ? [from] : []), ...(side(from) * side(to) < 0 ? [crossing] : [])];
  });
}

const outline = (/** @type {Point[]} */ points) =>
  `polygon(${points.map(([x, y]) => `${x}px ${y}px`).join() || "0 0"})`;

/** Fold the cover so that the held point lies under the finger. Returns how far it was pulled. */
function peel(/** @type {PointerEvent} */ { clientX, clientY }) {
  const { finger, rim } = grip;
  const [dx, dy] = [clientX - finger[0], clientY - finger[1]];
  const pull = Math.hypot(dx, dy);
  if (!pull) return 0;
  const side = (/** @type {Point} */ [x, y]) => ((x - rim[0]) * dx + (y - rim[1]) * dy) / pull - pull / 2;
  const mirrored = (/** @type {Point} */ point) => point.map((at, n) => at - (2 * side(point) * [dx, dy][n]) / pull);
  cover.style.clipPath = outline(part(side));
  flap.style.clipPath = outline(part((point) => -side(point)).map(mirrored));
  flap.hidden = false;
  return pull;
}

cover.onpointerdown = (event) => {
  const { x, y, width, height } = cover.getBoundingClientRect();
  const nearest = (/** @type {number} */ at, /** @type {number} */ length) =>
    Math.round((2 * at) / length) * (length / 2);
  grip = {
    finger: [event.clientX, event.clientY],
    rim: [nearest(event.clientX - x, width), nearest(event.clientY - y, height)],
  };
  cover.setPointerCapture(event.pointerId);
};
cover.onpointermove = (event) => grip && peel(event);
cover.onpointerup = (event) => grip && show(peel(event) < cover.offsetHeight);
cover.onpointercancel = () => show(true);
cover.onclick = ({ detail }) => detail !== 1 && show(false); // By keyboard, or a double tap.
on("click", "[data-hint]", () => show(false));
