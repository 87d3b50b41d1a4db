"""A real `deckgen serve` on a free port of this computer, and a real Chromium to visit it."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

PROJECT = Path(__file__).parents[2]
PATIENCE_MS = 60_000

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def find_chromium():
    names = [os.environ["DECKGEN_CHROMIUM"]] if "DECKGEN_CHROMIUM" in os.environ else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def serving(folder, port=0):
    """Yields the address. The server must stop when asked, with nothing to complain of."""
    settings = {"PYTHONPATH": str(PROJECT), "DECKGEN_CONFIG": str(folder / ".config")}
    with subprocess.Popen(
        [sys.executable, "-m", "deckgen", "serve", "--port", str(port), "--no-browser"],
        cwd=folder,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            yield server.stdout.readline().rpartition(" ")[2].strip()
        finally:
            server.terminate()
            _, complaints = server.communicate()
    assert complaints == ""


@contextmanager
def browsing(executable):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        with playwright.chromium.launch(executable_path=executable, args=flags) as browser:
            yield browser


@contextmanager
def visiting(browser, address, locale="en-GB"):
    """At a tablet's width. No page may fail, break its own policy, or ask another host."""
    faults, size = [], {"width": 768, "height": 1024}
    with browser.new_context(base_url=address, viewport=size, locale=locale) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        context.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        yield context.new_page()
    assert faults == []


def picture_after(image, old=""):
    """Wait until an <img> shows something other than `old`, and return its address."""
    script = """async (image, [old, patience]) => {
        for (const end = Date.now() + patience; Date.now() < end; ) {
            const { complete, naturalWidth, currentSrc, src } = image;
            if (complete && naturalWidth && currentSrc === src && src !== old) return src;
            await new Promise((done) => setTimeout(done, 10));
        }
        throw new Error("The picture did not change.");
    }"""
    return image.evaluate(script, [old, PATIENCE_MS])
