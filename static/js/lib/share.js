// @ts-check
// Final scores, or a night's, as one picture, and as plain text.
import { textOf } from "./direction.js";
import { $, $$ } from "./dom.js";

const [WIDTH, MARGIN, TOP, ROW, BOTTOM] = [720, 56, 230, 72, 120];
const colour = (/** @type {string} */ name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/**
 * @param {string[]} headings
 * @param {string[][]} rows Each is a name and a total.
 * @param {string} footer
 * @param {string} note What the totals leave out.
 */
function picture([title, subtitle], rows, footer, note) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH,
    height: TOP + ROW * rows.length + BOTTOM,
  });
  const pen = canvas.getContext("2d");
  const family = getComputedStyle(document.body).fontFamily;
  /** @type {(text: string, x: number, y: number, size: number, ink: string, align: string, most?: number) => void} */
  const write = (text, x, y, size, ink, align, most = WIDTH - 2 * MARGIN) => {
    Object.assign(pen, { font: `600 ${size}px ${family}`, fillStyle: colour(ink), textAlign: align });
    pen.fillText(text, x, y, most);
  };
  const ground = pen.createLinearGradient(0, 0, 0, canvas.height);
  ground.addColorStop(0, colour("red"));
  ground.addColorStop(0.5, colour("panel"));
  Object.assign(pen, { fillStyle: ground, strokeStyle: colour("gold"), lineWidth: 3 });
  pen.fillRect(0, 0, WIDTH, canvas.height);
  pen.strokeRect(16, 16, WIDTH - 32, canvas.height - 32);
  write(title, WIDTH / 2, 110, 60, "gold", "center");
  write(subtitle, WIDTH / 2, 170, 30, "text", "center");
  rows.forEach(([name, total], place) => {
    const y = TOP + ROW * (place + 0.5);
    write(name, MARGIN, y, 36, "text", "left", 400);
    write(total, WIDTH - MARGIN, y, 40, { "+": "up", "−": "down" }[total[0]] ?? "text", "right", 190);
  });
  write(note, WIDTH / 2, canvas.height - 84, 22, "quiet", "center");
  write(footer, WIDTH / 2, canvas.height - 50, 22, "quiet", "center");
  return canvas.toDataURL("image/png");
}

/**
 * Fill in `picture_and_text`.
 * @param {string[]} headings
 * @param {string[][]} rows
 */
export function showPicture(headings, rows, note = "") {
  /** @type {HTMLImageElement} */
  const image = $("#final-picture");
  // WeChat's long press saves an image whose address is its data, but not a canvas or a blob.
  image.src = picture(headings, rows, image.dataset.footer, note);
  $("#final-download").setAttribute("href", image.src);
  /** @type {HTMLTextAreaElement} */
  const text = $("#final-text");
  text.value = [...headings, ...rows.map((row) => row.join(" "))].join("\n");
}

export function showFinalScores() {
  const rows = $$("#final-scores tr").map((row) => [...row.children].map((cell) => textOf(cell).trim()));
  const day = new Date().toLocaleDateString(document.documentElement.lang);
  showPicture(
    [$("#final-title").textContent, `${textOf($("#title"))} · ${day}`],
    rows,
    $("#final-scores .help").textContent,
  );
}
