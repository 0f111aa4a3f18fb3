// @ts-check
// When nights start, by this device's own zone, and going to one as it is about to.
import "./page.js";
import { $$ } from "../lib/dom.js";

const WARNING_SECONDS = 60;
const DAY_SECONDS = 86_400;
const format = new Intl.DateTimeFormat(document.documentElement.lang, {
  weekday: "short",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

for (const time of $$("time[datetime]")) time.textContent = format.format(new Date(time.getAttribute("datetime")));

// Whoever opens this page later than that has chosen to be here.
for (const card of $$("[data-opens-in]")) {
  const seconds = Number(card.dataset.opensIn) - WARNING_SECONDS;
  if (seconds > 0 && seconds < DAY_SECONDS) setTimeout(() => card.click(), seconds * 1000);
}
