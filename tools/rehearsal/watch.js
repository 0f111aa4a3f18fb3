// Put into every page of a rehearsal. It reports what the page shows and what it is refused.
(() => {
  const RACE_MS = 1500;
  const reported = new Set();
  let updatedAt = 0;
  let sentAt = [0, 0];

  window.WebSocket = class extends WebSocket {
    /** @param {string} url */
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => hear(JSON.parse(data)));
    }

    /** @param {string} text */
    send(text) {
      if (!text.includes('"id"') && !text.includes('"ping"')) sentAt = [sentAt[1], performance.now()];
      super.send(text);
    }
  };

  /** A tap may lose a race with another player, the clock or itself. Otherwise it must work. */
  function hear(/** @type {{type: string, version?: number, text?: string}} */ message) {
    if (message.type === "table") {
      if (message.version !== window.version) updatedAt = performance.now();
      window.version = message.version;
    }
    if (message.type === "failed") window.report("fault", `the server failed: ${message.command}`);
    if (message.type !== "refused" || "id" in message || ["cut", "second_cut"].includes(message.command)) return;
    const [before, last] = sentAt;
    setTimeout(() => {
      const hasRaced = updatedAt > last - 300 || last - before < RACE_MS;
      if (!hasRaced) window.report("fault", `an offered button was refused: ${JSON.stringify(message)}`);
    }, 300);
  }

  /** @param {string} kind @param {string} text */
  function once(kind, text) {
    if (!reported.has(kind + text)) window.report(kind, text);
    reported.add(kind + text);
  }

  function look() {
    for (const line of document.querySelectorAll("[data-notice]")) {
      if (line.checkVisibility()) once(line.dataset.kind, line.textContent);
    }
    const [result, check] = ["#game #result", "#check[href]"].map((each) => document.querySelector(each));
    if (result?.textContent.trim() && check) once("result", `${check.getAttribute("href")} ${result.textContent}`);
  }
  new MutationObserver(() => setTimeout(look)).observe(document, { subtree: true, childList: true, attributes: true });
})();
