// @ts-check
// Finding, making and changing elements.

/** @type {<T extends Element = HTMLElement>(selector: string, within?: ParentNode) => T} */
export const $ = (selector, within = document) => within.querySelector(selector);

/** @type {<T extends Element = HTMLElement>(selector: string, within?: ParentNode) => T[]} */
export const $$ = (selector, within = document) => /** @type {never[]} */ ([...within.querySelectorAll(selector)]);

/**
 * Listen for an event on anything that matches, now or later.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[Type]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = /** @type {HTMLElement} */ (event.target).closest?.(selector);
    if (element) handle(/** @type {HTMLElement} */ (element), event);
  });
}

/**
 * @param {string} tag
 * @param {string} className
 */
export function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// At every swap htmx looks for a page's title, with a selector that throws before Chromium 88.
if (!CSS.supports("selector(:not(a b))")) {
  const find = DocumentFragment.prototype.querySelector;
  DocumentFragment.prototype.querySelector = function (/** @type {string} */ selector) {
    return selector.startsWith("title:not(") ? null : find.call(this, selector);
  };
}

/**
 * Change an element's content in place, which keeps focus, ticks and scroll.
 * @param {Element} target
 * @param {string} html
 */
export async function morph(target, html) {
  if (!html.trim()) return target.replaceChildren();
  // @ts-expect-error htmx is a global, from its own script tag.
  await htmx.swap({ text: html, target, sourceElement: target, swap: "innerMorph settle:0" });
}
