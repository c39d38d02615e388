// Usage: node play.js FOLDER SCREENSHOT_FOLDER
// Serves a packaged game on loopback, and plays each scene in Chromium until it has scored.
const assert = require("node:assert");
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const [folder, screenshots] = process.argv.slice(2);
const SECONDS_A_SCENE = 120;
const FEWEST_HITS = 2;
const TYPES = { ".html": "text/html", ".css": "text/css", ".wasm": "application/wasm" };

function serve(request, response) {
  const file = path.join(folder, path.normalize(request.url));
  fs.readFile(file, (missing, bytes) => {
    const type = TYPES[path.extname(file)] || "application/octet-stream";
    response.writeHead(missing ? 404 : 200, { "Content-Type": type }).end(bytes);
  });
}

async function play(page, address) {
  let latest = {};
  const faults = [];
  const log = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("console", (message) => {
    const text = message.text();
    if (text.startsWith("{")) latest = JSON.parse(text);
    else (/^Error|leadshot:/.test(text) ? faults : log).push(text);
  });

  async function until(holds, what) {
    const deadline = Date.now() + 1000 * SECONDS_A_SCENE;
    while (faults.length === 0 && !holds() && Date.now() < deadline) await page.waitForTimeout(100);
    const said = [...faults, ...log, JSON.stringify(latest)].join("\n");
    assert(faults.length === 0 && holds(), `waited in vain for ${what}:\n${said}`);
  }

  await page.goto(address);
  await until(() => latest.scene, "the game to start");
  assert.equal(latest.backend, "lua");
  for (let scene = 1; scene <= latest.scenes; scene++) {
    await page.keyboard.press(String(scene), { delay: 100 });
    await until(() => latest.scene === scene && latest.hits >= FEWEST_HITS, `hits in scene ${scene}`);
    const { hits, misses, stepMs } = latest;
    console.log(`scene ${scene}: ${hits} hits, ${misses} misses, ${stepMs} ms a step`);
    await page.locator("#canvas").screenshot({ path: path.join(screenshots, `scene-${scene}.png`) });
  }
  console.log(`${latest.scenes} passed, 0 failed`);
}

const server = http.createServer(serve).listen(0, "127.0.0.1", async () => {
  const browser = await chromium.launch({
    executablePath: execSync("command -v chromium").toString().trim(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
    await play(page, `http://127.0.0.1:${server.address().port}/index.html`);
  } finally {
    await browser.close();
    server.close();
  }
});
