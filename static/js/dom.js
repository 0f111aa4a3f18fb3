export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Listen for an event on anything that matches, now or later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Change an element's content in place, which keeps focus, ticks and scroll. */
export async function morph(target, html) {
  if (!html.trim()) return target.replaceChildren();
  await htmx.swap({ text: html, target, sourceElement: target, swap: "innerMorph settle:0" });
}
