// All on a page that a name has pushed out of its box, squeezed, or broken in the middle of one of our words.
() => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const faults = new Set();
  const name = (each) => `${each.parentElement.tagName}.${each.parentElement.className} ${each.tagName}.${each.className}`;
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const [text, holder] = [texts.currentNode, texts.currentNode.parentElement];
    if (!text.data.trim() || !holder.checkVisibility() || holder.closest("svg, .unseen, .replay, option, textarea")) continue;
    range.selectNode(text);
    let { left, right } = range.getBoundingClientRect();
    for (let each = holder; each !== document.body; each = each.parentElement) {
      const [box, style] = [each.getBoundingClientRect(), getComputedStyle(each)];
      if (style.textOverflow === "ellipsis") [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
      if (style.display !== "inline" && (left < box.left - 2 || right > box.right + 2) && !each.closest(".baize")) {
        faults.add(`${name(holder)} sticks out of ${each.tagName}.${each.className}`);
        break;
      }
    }
    if (left < 0 || right > innerWidth) faults.add(`${name(holder)} is off the screen`);
    if (/(\S)\1{9}/u.test(text.data) && right - left < 44) faults.add(`${name(holder)} is squeezed`);
    for (const word of text.data.matchAll(/(?<=^|\s)[A-Za-z][a-z]{1,11}(?=$|[\s.,])/g)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) faults.add(`“${word[0]}” is broken`);
    }
  }
  return [...faults];
};
