// @ts-check
// Final scores, or a night's, as one picture, and as plain text.
import { textOf } from "./direction.js";
import { $, $$ } from "./dom.js";

/** @typedef {{ place: string, face?: string, name: string, tag?: string, total: string }} Line */

const [WIDTH, MARGIN, TOP, ROW, FACE, BOTTOM] = [720, 56, 220, 88, 68, 130];
const [PLACE_WIDTH, TOTAL_WIDTH, GAP] = [56, 150, 16];
const style = (/** @type {string} */ name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/**
 * A row of a table of scores. The picture goes to anyone, so it takes the animal and never a photo.
 * @param {Element} row
 * @param {Element} total
 * @returns {Line}
 */
export function lineOf(row, total, place = "") {
  const named = /** @type {Element} */ ($(".named", row).cloneNode(true));
  const [face, tag] = [$(".avatar", row), $(".tag", named)];
  tag?.remove();
  return {
    place,
    face: face?.dataset.animal ?? face?.getAttribute("src"),
    name: textOf(named).trim(),
    tag: tag?.textContent,
    total: total.textContent.trim(),
  };
}

/** Without its face, if that cannot be fetched. @returns {Promise<HTMLImageElement | undefined>} */
const loaded = (/** @type {Line} */ { face }) =>
  new Promise((resolve) => {
    if (!face) return resolve(undefined);
    const image = Object.assign(new Image(), { onload: () => resolve(image), onerror: () => resolve(undefined) });
    image.src = face;
  });

/**
 * @param {string[]} headings
 * @param {Line[]} lines
 * @param {(HTMLImageElement | undefined)[]} faces
 * @param {string[]} notes
 */
function picture([title, subtitle], lines, faces, notes) {
  const height = TOP + ROW * lines.length + BOTTOM;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = Object.assign(canvas.getContext("2d"), { textBaseline: "middle" });
  const family = getComputedStyle(document.body).fontFamily;
  /** @type {(text: string, x: number, y: number, size: number, ink: string, align: string, most?: number) => number} */
  const write = (text, x, y, size, ink, align, most = WIDTH - 2 * MARGIN) => {
    Object.assign(pen, { font: `600 ${size}px ${family}`, fillStyle: style(ink), textAlign: align });
    pen.fillText(text, x, y, most);
    return Math.min(pen.measureText(text).width, most);
  };
  const ground = pen.createLinearGradient(0, 0, 0, height);
  ground.addColorStop(0, style("red"));
  ground.addColorStop(Math.min(TOP * 1.5, height) / height, style("panel"));
  Object.assign(pen, { fillStyle: ground, strokeStyle: style("gold"), lineWidth: 3 });
  pen.fillRect(0, 0, WIDTH, height);
  pen.strokeRect(16, 16, WIDTH - 32, height - 32);
  write(title, WIDTH / 2, 96, 60, "gold", "center");
  write(subtitle, WIDTH / 2, 164, 30, "text", "center");
  lines.forEach(({ place, name, tag, total }, index) => {
    const [left, y] = [MARGIN + (place ? PLACE_WIDTH : 0), TOP + ROW * (index + 0.5)];
    pen.fillStyle = "#0003";
    pen.fillRect(MARGIN - GAP, y - ROW / 2 + 3, WIDTH - 2 * (MARGIN - GAP), ROW - 6);
    write(place, MARGIN, y, 34, "gold", "left", PLACE_WIDTH - 8);
    if (faces[index]) pen.drawImage(faces[index], left, y - FACE / 2, FACE, FACE);
    const x = left + FACE + GAP;
    const room = WIDTH - MARGIN - TOTAL_WIDTH - GAP - x;
    const taken = write(name, x, y, 36, "text", "left", tag ? room - 100 : room);
    if (tag) write(tag, x + taken + GAP, y + 3, 24, "gold", "left", 100 - GAP);
    write(total, WIDTH - MARGIN, y, 42, { "+": "up", "−": "down" }[total[0]] ?? "text", "right", TOTAL_WIDTH);
  });
  for (const [index, note] of notes.entries()) write(note, WIDTH / 2, height - 92 + 34 * index, 22, "quiet", "center");
  return canvas.toDataURL("image/png");
}

/**
 * Fill in `picture_and_text`.
 * @param {string[]} headings
 * @param {Line[]} lines
 * @param {string} note What the totals leave out.
 */
export async function showPicture(headings, lines, note = "") {
  /** @type {HTMLTextAreaElement} */
  const text = $("#final-text");
  const words = lines.map(({ place, name, tag, total }) => [place, name, tag && `(${tag})`, total].filter(Boolean));
  text.value = [...headings, ...words.map((each) => each.join(" "))].join("\n");
  /** @type {HTMLImageElement} */
  const image = $("#final-picture");
  // WeChat's long press saves an image whose address is its data, but not a canvas or a blob.
  image.src = picture(headings, lines, await Promise.all(lines.map(loaded)), [note, image.dataset.footer]);
  $("#final-download").setAttribute("href", image.src);
}

export function showFinalScores() {
  const lines = $$("#final-scores tbody tr").map((row) => lineOf(row, row.lastElementChild));
  const day = new Date().toLocaleDateString(document.documentElement.lang);
  const headings = [$("#final-title").textContent, `${textOf($("#title"))} · ${day}`];
  return showPicture(headings, lines, $("#final-scores .help").textContent.trim());
}
