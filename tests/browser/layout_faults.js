// Everything on the table that is off the screen, overlaps, or is too small to tap.
() => {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility() && each.offsetWidth);
  const box = (each) => each.getBoundingClientRect();
  const name = (each) => `${each.closest("[id]").id} ${each.className}`;
  const parts = shown(
    ".plate, .seat .fan, .seat .about, .bar, .tabs, #mine, #result, .actions button, .slip, #clock, #check",
  );
  const faults = [];
  for (const [i, a] of parts.entries()) {
    const { left, right, top, bottom } = box(a);
    if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) {
      faults.push(`${name(a)} is off the screen`);
    }
    for (const b of parts.slice(0, i)) {
      const other = box(b);
      const across = Math.min(right, other.right) - Math.max(left, other.left);
      const down = Math.min(bottom, other.bottom) - Math.max(top, other.top);
      if (across > 1 && down > 1) faults.push(`${name(a)} overlaps ${name(b)}`);
    }
  }
  for (const each of shown("button, .button, #mine label, input:not([type=checkbox])")) {
    if (Math.min(box(each).width, box(each).height) < 43.9) faults.push(`${name(each)} is under 44 px`);
  }
  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("the page scrolls");
  return faults;
};
