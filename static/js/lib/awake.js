// @ts-check
// Keeping the screen on, where the browser allows it. It lets go whenever the page is hidden.
/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;

async function keepAwake() {
  if (document.hidden || (await lock)?.released === false) return;
  // eslint-disable-next-line compat/compat -- Without it, the screen sleeps as usual.
  lock = navigator.wakeLock?.request("screen").catch(/** @returns {null} */ () => null);
}

document.addEventListener("visibilitychange", keepAwake);
addEventListener("click", keepAwake); // Safari grants it only after a tap.
keepAwake();
