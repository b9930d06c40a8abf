import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { describeWith } from './programs.ts';

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-quic', '--disable-sync'];

/** Waits until every view and chart on a page has been drawn. */
export function drawn(page) {
  return page.waitForFunction(() => !document.querySelector('[aria-busy]'));
}

/** A suite whose tests `open` pages from file://. Any request, dialog or console message fails the test. */
export function describeInChromium(title, suite) {
  describeWith(['chromium', 'chromium-browser', 'google-chrome'], title, (executablePath) => {
    let browser;
    const trouble = [];
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath, args: QUIET });
    });
    afterEach(async () => {
      for (const context of browser.contexts()) await context.close();
      expect(trouble.splice(0)).toEqual([]);
    });
    afterAll(() => browser?.close());

    suite(async (path, options = {}) => {
      const page = await browser.newPage(options);
      const { href } = pathToFileURL(path);
      page.setDefaultTimeout(90_000);
      page.on('console', (message) => trouble.push(message.text()));
      page.on('pageerror', (error) => trouble.push(error.stack));
      page.on('dialog', (dialog) => trouble.push(dialog.message()));
      page.on('request', (request) => request.url() === href || trouble.push(request.url()));
      await page.goto(href);
      await drawn(page);
      return page;
    });
  });
}
