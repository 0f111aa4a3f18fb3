// Values that outlive a reload. Where the browser refuses storage, they last as long as the page.
const fallback = new Map();

export function load(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`niuniu:${key}`)) ?? fallback.get(key) ?? otherwise;
  } catch {
    return fallback.get(key) ?? otherwise;
  }
}

export function save(key, value) {
  try {
    localStorage.setItem(`niuniu:${key}`, JSON.stringify(value));
  } catch {
    fallback.set(key, value);
  }
}
