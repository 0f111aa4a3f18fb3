// Builds the scripts and styles that browsers load, which are committed so that a server needs only Python.
// With --check it writes nothing, and fails if what is committed differs from what it would write.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";

const read = (path) => readFileSync(path, "utf8");
const { browserslist, devDependencies } = JSON.parse(read("package.json"));
const target = ["es2021", ...browserslist.map((browser) => browser.replace("_saf", "").replace(" >= ", ""))];
const isChecking = process.argv.includes("--check");

function build(folder, options) {
  const shared = { bundle: true, format: "esm", target, charset: "utf8", preserveSymlinks: true, write: false };
  const built = new Map(
    buildSync({ ...shared, ...options }).outputFiles.map(({ path, text }) => [basename(path), text]),
  );
  mkdirSync(folder, { recursive: true });
  for (const name of new Set([...built.keys(), ...readdirSync(folder)])) {
    const path = `${folder}/${name}`;
    if (existsSync(path) && read(path) === built.get(name)) continue;
    if (isChecking) {
      console.error(`${path} is out of date. Run: npm run build`);
      process.exitCode = 1;
    } else if (built.has(name)) writeFileSync(path, built.get(name));
    else rmSync(path);
  }
}

// A copy of the little that is used, so that the sources run in a browser as they are.
const licence = read("node_modules/@noble/hashes/LICENSE").trim();
build("static/js/vendor", {
  stdin: {
    contents: `
      export { hmac } from "@noble/hashes/hmac.js";
      export { sha256 } from "@noble/hashes/sha2.js";
      export { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";`,
    resolveDir: ".",
  },
  outfile: "noble-hashes.js",
  banner: { js: `/*! From @noble/hashes ${devDependencies["@noble/hashes"]}, by \`npm run build\`.\n\n${licence}\n*/` },
});

// One file for each page, since a phone on poor Wi-Fi pays for each request. The socket stays apart:
// it has its own tag, to open while the rest loads.
build("static/js/bundles", {
  entryPoints: readdirSync("static/js/pages")
    .filter((name) => name !== "too-old.js")
    .map((name) => `static/js/pages/${name}`),
  external: ["*/socket.js"],
  outdir: "bundles",
  minify: true,
  banner: { js: "// Built by `npm run build` from the script of this name in ../pages/, which is the one to read." },
});

// Likewise a sheet and the parts that it imports. Parts lie as deep as bundles, so url() means the same in both.
build("static/css/bundles", {
  entryPoints: ["static/css/*.css"],
  external: ["*.woff2", "*.webp", "*.svg"],
  outdir: "bundles",
  minify: true,
  banner: { css: "/* Built by `npm run build` from the sheet of this name in ../, which is the one to read. */" },
});
