"""Meets the window as a screen reader and a keyboard do.

Usage: test_accessibility.py PROGRAM SAMPLE [TEST...]
"""

import re
import sys

from test_window import SAMPLE, main

try:
    import pyatspi
    from driver import Window, wait_for, walk
except ImportError:
    pass  # main says what is missing.

CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "text",
            "spin button", "slider", "link", "page tab", "tree table", "table", "image"}
# GTK names a widget that has no name after its type, and leaves mnemonics in.
NOT_A_NAME = re.compile(r"^\s*$|^(Gtk|Adw|Anemo)[A-Z]\w+$|^\S*_\S* ")
DIALOGS = ["win.open-location", "win.record", "win.listen", "win.profiler-guide", "win.help",
           "win.shortcuts"]


def has_state(node, state):
    node.clear_cache()
    return node.getState().contains(state)


def speaks_for_itself(node):
    """A button or a link with words on it needs no description."""
    return node.getRoleName() in ("push button", "link") and any(
        child.getRoleName() == "label" and child.name == node.name for child in walk(node))


def find_fault(node):
    """What a screen reader could not explain about a control or a chart, or None."""
    role = node.getRoleName()
    if role not in CONTROLS or (role == "image" and not has_state(node, pyatspi.STATE_FOCUSABLE)):
        return None
    if NOT_A_NAME.search(node.name):
        return f"{role} without a name: {node.name!r}, in {node.parent.name!r}"
    if not node.description and not speaks_for_itself(node):
        return f"{role} without a description: {node.name!r}"
    return None


def list_pages(window):
    return [node for node in walk(window.get("Pages", "list")) if node.getRoleName() == "list item"]


def find_panel(window, title):
    """The page of a view, or None."""
    node = window.find(title, "heading")
    while node is not None and node.getRoleName() != "scroll pane":
        node = node.parent
    return node


def audit(root):
    """Gives the faults, and the names of the charts. Results arrive from workers, so it looks until
    two looks in a row meet the same widgets."""
    looks = []

    def look():
        looks.append(list(walk(root)))
        if len(looks) < 2 or looks[-1] != looks[-2]:
            return None
        return (set(filter(None, map(find_fault, looks[-1]))),
                {node.name for node in looks[-1] if node.getRoleName() == "image"})

    return wait_for(look, "the page to stand still")


def activate(window, name):
    actions = window.node.queryAction()
    actions.doAction([actions.getName(i) for i in range(actions.nActions)].index(name))


def test_every_page(scene):
    window = scene.start(SAMPLE)
    window.get("Where the time went", "image")
    faults, _ = audit(window.node)
    pages = list_pages(window)[1:]
    assert len(pages) >= 15

    charts = set()
    for row in pages:
        window.click_node(row)
        wait_for(lambda: has_state(row, pyatspi.STATE_SELECTED), f"the row {row.name!r}")
        panel = wait_for(lambda: find_panel(window, row.name), f"the page {row.name!r}")
        found, shown = audit(panel)
        faults |= {f"{row.name}: {fault}" for fault in found}
        charts |= shown
    assert not faults, "\n".join(sorted(faults))
    assert {"Bytes copied", "Reconstructed timeline"} <= charts
    window.app.quit(window)


def test_welcome_and_dialogs(scene):
    window = scene.start()
    window.get("Open…")
    faults, _ = audit(window.node)
    application = window.node.parent

    for name in DIALOGS:
        activate(window, name)
        frame = wait_for(lambda: [node for node in application if node != window.node], name)[0]
        dialog = Window(window.app, frame.name)
        faults |= {f"{frame.name}: {fault}" for fault in audit(frame)[0]}
        dialog.press("Escape")
        wait_for(lambda: application.childCount == 1, "the dialog to close")
        window.focus()
    assert not faults, "\n".join(sorted(faults))
    window.app.quit(window)


def test_keyboard(scene):
    window = scene.start_on_log()
    window.click("Total Execution Time", "list item")
    table = wait_for(lambda: next((node for node in walk(window.node)
                                   if node.getRoleName() == "tree table"), None), "a table")
    panel = find_panel(window, "Total Execution Time")
    chart = [node for node in walk(panel)
             if node.getRoleName() == "image" and has_state(node, pyatspi.STATE_FOCUSABLE)][-1]

    def rows():
        return [row for row in table[1]]

    def wait_for_focus(node):
        wait_for(lambda: has_state(node, pyatspi.STATE_FOCUSED), f"the focus on {node.name!r}")

    window.press("ctrl+f")
    window.get("Search Rows")
    window.type("head")
    wait_for(lambda: len(rows()) == 1 and "Graph: head<&>" in rows()[0].name, "the search")
    window.press("Escape")
    wait_for(lambda: len(rows()) == 2, "every row")
    window.press("Home")
    wait_for_focus(rows()[0])

    window.press("shift+F10")
    window.get("Select All")
    window.press("Escape")
    window.wait_until_gone("Select All")
    wait_for_focus(rows()[0])

    # The table is one stop, whichever row has the focus.
    window.press("End")
    wait_for_focus(rows()[1])
    window.press("shift+Tab")
    wait_for_focus(window.get("Table Menu")[0])
    window.press("Tab")
    wait_for_focus(rows()[1])
    for _ in ("Table Menu", "Save as CSV", "Search Rows", "the chart"):
        window.press("shift+Tab")
    wait_for_focus(chart)

    window.press("Home")
    wait_for(lambda: chart.clear_cache() or chart.description.startswith("Total, Time 3.50 ms"),
             "the value of the sunburst's centre")
    window.press("Menu")
    window.get("Copy Image")
    window.press("Return")
    window.get("Copied the chart as an image")
    wait_for_focus(chart)
    window.app.quit(window)


if __name__ == "__main__":
    sys.exit(main(globals()))
