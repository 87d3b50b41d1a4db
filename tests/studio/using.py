"""What a person does in the browser, and what a slow or stopped studio does to them."""

import base64
import re

import pytest
from playwright.sync_api import expect

FLAWS = """() => [
    ...[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
        .filter((e) => !e.labels.length && !e.ariaLabel && !e.getAttribute("aria-labelledby")),
    ...[...document.querySelectorAll("a, button")].filter((e) => !e.textContent.trim()),
    ...document.querySelectorAll("img:not([alt]), iframe:not([title])"),
    ...[...document.querySelectorAll("main *")].filter((e) => {
        const { left, right } = e.getBoundingClientRect();
        return !e.closest(".fan, #grid, .unseen") && (right > innerWidth || left < 0);
    }),
].map((e) => e.outerHTML.slice(0, 100))"""


def arrive(page, heading):
    """Wait for a page, and see that its controls have labels and that it fits the screen."""
    expect(page.locator("h1")).to_have_text(heading)
    page.wait_for_load_state()
    assert page.evaluate(FLAWS) == []
    assert not re.search(r"(?<!\w)--[a-z]|deckgen (build|check|trans|cal)", page.inner_text("main"))


def press(page, role, name, key="Enter"):
    """Reach a control with the Tab key alone, see that it shows the focus, and use it."""
    target = page.get_by_role(role, name=name).first.element_handle()
    ring = """(e) => e === document.activeElement
        && getComputedStyle(e.closest('.tile, .chooser') ?? e).outline"""
    for _ in range(90):
        if outline := target.evaluate(ring):
            assert "solid" in outline
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    pytest.fail(f"The keyboard cannot reach {name}.")


def download(page, name):
    with page.expect_download() as started:
        press(page, "link", name)
    return started.value.path().read_bytes()


def cell(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def drop(target, files):
    """Drop files on an element, as if they had been dragged there."""
    script = """(element, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, data] of files) {
            const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
            dataTransfer.items.add(new File([bytes], name));
        }
        element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    target.evaluate(script, [(n, base64.b64encode(data).decode()) for n, data in files.items()])


def drag_in(page, *paths):
    """A real drag from the desktop, which is the only kind that can carry a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 100, "data": data})


class LateReply:
    """The studio acts on the next such request at once, but the page waits for its reply."""

    def __init__(self, page, pattern, method="GET"):
        self._page, self._held = page, None

        def hold(route):
            if self._held is not None or route.request.method != method:
                return route.fallback()
            self._held = route, route.fetch()
            return page.evaluate("window.isHeld = true")

        page.evaluate("window.isHeld = false")
        page.route(re.compile(pattern), hold)

    def wait(self):
        self._page.locator("html").evaluate(
            "async () => { while (!window.isHeld) await new Promise(requestAnimationFrame) }"
        )

    def deliver(self):
        self._held[0].fulfill(response=self._held[1])

    def lose(self):
        self._held[0].abort()
