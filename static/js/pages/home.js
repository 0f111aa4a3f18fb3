// @ts-check
// The front page: a new club takes this device's time zone, and the next night is shown in it.
import "./night-times.js";
import "./zones.js";
