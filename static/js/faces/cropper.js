// @ts-check
// A photo under a round window, moved by a finger or the arrow keys, and zoomed by two or a slider.

const WORKING_SIDE = 2048;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-16, 0], ArrowRight: [16, 0], ArrowUp: [0, -16], ArrowDown: [0, 16] };

const within = (/** @type {number} */ value, /** @type {number} */ least, /** @type {number} */ most) =>
  Math.min(Math.max(value, least), most);

/** The file as a canvas that is quick to draw. An image is drawn upright, whatever way the phone was held. */
export async function readPhoto(/** @type {File} */ file) {
  const [reader, image] = [new FileReader(), new Image()];
  await new Promise((resolve, reject) => {
    reader.onerror = image.onerror = reject;
    reader.onload = () => Object.assign(image, { onload: resolve, src: reader.result }); // The CSP allows no blob.
    reader.readAsDataURL(file);
  });
  const scale = Math.min(1, WORKING_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const photo = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(photo.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return photo;
}

/**
 * From now on `canvas` holds the part of the photo that they have chosen.
 * @param {HTMLCanvasElement} photo
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLInputElement} slider
 */
export function crop(photo, canvas, slider) {
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  const whole = Math.min(photo.width, photo.height);
  // The window's centre. A face is more often above the middle of a photo than below it.
  let [x, y, zoom] = [photo.width / 2, photo.height * 0.42, 1];
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();

  /** Move the photo by so many pixels of the screen, and zoom it by a factor. */
  function move(right = 0, down = 0, factor = 1) {
    zoom = within(zoom * factor, Number(slider.min), Number(slider.max));
    const side = whole / zoom;
    x = within(x - (right * side) / canvas.clientWidth, side / 2, photo.width - side / 2);
    y = within(y - (down * side) / canvas.clientWidth, side / 2, photo.height - side / 2);
    slider.value = String(zoom);
    pen.drawImage(photo, x - side / 2, y - side / 2, side, side, 0, 0, canvas.width, canvas.height);
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
  };
  canvas.onpointermove = (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const other = [...fingers.values()].find((finger) => finger !== before);
    const span = (/** @type {PointerEvent} */ { clientX, clientY }) =>
      other ? Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1 : 1;
    const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    fingers.set(event.pointerId, event);
    move(right / fingers.size, down / fingers.size, span(event) / span(before));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
  canvas.onwheel = (event) => {
    event.preventDefault();
    move(0, 0, event.deltaY < 0 ? 1.1 : 1 / 1.1);
  };
  canvas.onkeydown = (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    move(...STEPS[event.key]);
  };
  slider.oninput = () => move(0, 0, Number(slider.value) / zoom);
  move();
}
