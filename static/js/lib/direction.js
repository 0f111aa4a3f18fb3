// @ts-check
// Users' text in any script, inside lines that a script puts together.

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Fenced in, so that it cannot reorder the words and numbers around it, or turn its line round. */
export const isolated = (/** @type {string} */ text) => (RIGHT_TO_LEFT.test(text) ? `\u200e\u2068${text}\u2069` : text);

/**
 * An element's text, with each name in it still fenced in.
 * @param {Node} node
 * @returns {string}
 */
export function textOf(node) {
  if (node.nodeName === "BDI") return isolated(node.textContent);
  return node.hasChildNodes() ? [...node.childNodes].map(textOf).join("") : node.textContent;
}
