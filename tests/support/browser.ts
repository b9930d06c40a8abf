import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { describeWith } from './programs.ts';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-quic', '--disable-sync'];
const PATIENCE_MS = 90_000;

/** Waits until every view and chart on a page has been drawn. */
export function drawn(page) {
  return page.waitForFunction(() => !document.querySelector('[aria-busy]'));
}

export const texts = (page, selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
export const overflow = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

/**
 * A suite whose tests `open` pages from file://, or `share` one with the tests around them.
 * Any request, dialog or console message fails the test.
 */
function describeInBrowser(programs, launch, title, suite) {
  describeWith(programs, title, (executablePath) => {
    let browser;
    const trouble = [];
    const own = [];
    const shared = new Map();
    beforeAll(async () => {
      browser = await launch(executablePath);
    });
    afterEach(async () => {
      for (const page of own.splice(0)) await page.close();
      expect(trouble.splice(0)).toEqual([]);
    });
    afterAll(() => browser?.close());

    const load = async (path, options) => {
      const page = await browser.newPage(options);
      const { href } = pathToFileURL(path);
      page.setDefaultTimeout(PATIENCE_MS);
      page.on('console', (message) => trouble.push(message.text()));
      page.on('pageerror', (error) => trouble.push(error.stack));
      page.on('dialog', (dialog) => trouble.push(dialog.message()));
      // Firefox's own controls load a font from a data: URL.
      const isOwn = (url) => url === href || url.startsWith('data:font/');
      page.on('request', (request) => isOwn(request.url()) || trouble.push(request.url()));
      await page.goto(href, { timeout: PATIENCE_MS });
      await drawn(page);
      return page;
    };
    const open = async (path, options) => own[own.push(await load(path, options)) - 1];
    const share = (path, options) => {
      const key = JSON.stringify([path, options]);
      if (!shared.has(key)) shared.set(key, load(path, options));
      return shared.get(key);
    };
    suite(open, share);
  });
}

export function describeInChromium(title, suite) {
  const launch = (executablePath) => chromium.launch({ executablePath, args: QUIET });
  // The headless shell has no window to draw, and so takes half the time.
  describeInBrowser(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'], launch, title, suite);
}

/** Its pages are Puppeteer's, since Playwright drives only a Firefox of its own. */
export function describeInFirefox(title, suite) {
  const launch = async (executablePath) => {
    const { default: puppeteer } = await import('puppeteer-core');
    const extraPrefsFirefox = { 'network.dns.disabled': true };
    return puppeteer.launch({ browser: 'firefox', executablePath, extraPrefsFirefox, timeout: PATIENCE_MS });
  };
  describeInBrowser(['firefox-esr', 'firefox'], launch, title, suite);
}
