// What flies across the felt. None of it carries anything that is not also written down.
import { $, $$, make } from "./dom.js";
import { beatMs, seatOf } from "./felt.js";
import { play } from "./sounds.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function animate(element, within, frames, timing) {
  if (stillness.matches) return;
  element.setAttribute("aria-hidden", "true");
  within.append(element);
  element.animate(frames, timing).onfinish = () => element.remove();
}

function at(seat, scale = 1, opacity = 1) {
  const { x, y, width, height } = ($(".avatar", seat ?? document) ?? $("#felt")).getBoundingClientRect();
  return { transform: `translate(${x + width / 2}px, ${y + height / 2}px) scale(${scale})`, opacity };
}

export function bubble(seat, text) {
  if (!seat) return;
  $(".bubble", seat)?.remove();
  const said = seat.appendChild(make("p", "bubble", text));
  setTimeout(() => said.remove(), 3000);
}

export function gesture({ from, to, emoji }) {
  const target = seatOf(to);
  if (!target) return;
  if (stillness.matches) return bubble(target, emoji);
  const frames = [at(seatOf(from), 0.5), at(target), at(target, 1.8), at(target, 1.8, 0)];
  animate(make("span", "flying", emoji), document.body, frames, { duration: 1800, easing: "ease-out" });
}

/** As the hands are turned up in turn: a big one's moment, and then the chips. */
export function settle(receipt) {
  if (receipt.status !== "completed") return;
  const revealed = $$(".seat:has(.revealed)").length * beatMs();
  const big = $(".felt .verdict.big");
  if (big) {
    const frames = [{ opacity: 0, scale: 3 }, { opacity: 1, scale: 1, offset: 0.2 }, { opacity: 1, scale: 1.1, offset: 0.8 }, { opacity: 0 }];
    animate(make("b", "moment", big.textContent), $("#felt"), frames, { duration: 1500, delay: revealed });
  }
  play(big ? "big" : "chips", revealed / 1000);
  for (const [payer, payee] of receipt.paid) {
    for (let i = 0; i < 4; i++) {
      const frames = [at($(`#seat-${payer}`)), at($(`#seat-${payee}`))];
      const timing = { duration: 550, delay: revealed + i * 80, easing: "ease-in-out" };
      animate(make("i", "flying flying-chip"), document.body, frames, timing);
    }
  }
}
