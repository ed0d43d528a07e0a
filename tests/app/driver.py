"""Drives the real window from outside: xdotool for the pointer and keys, AT-SPI to read it.

Nothing here waits for a fixed time; every step waits for a condition, up to a generous limit.
"""

import os
import subprocess
import tempfile
import time

import pyatspi
from gi.repository import GLib

PATIENCE_S = 60
RETRY_S = 4


def wait_for(condition, what, limit_s=PATIENCE_S):
    """Gives the first true value of the condition."""
    deadline = time.monotonic() + limit_s
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if value := condition():
                return value
        except GLib.Error:
            pass  # A widget went away while it was being read.
        time.sleep(0.05)
    raise TimeoutError(f"gave up waiting for {what}")


def repeat_until(step, condition, what):
    """For a harmless step that a window ignores until it is ready."""
    def attempt():
        step()
        try:
            return wait_for(condition, what, RETRY_S)
        except TimeoutError:
            return None

    return wait_for(attempt, what)


def xdotool(*arguments):
    command = ["xdotool", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    return result.stdout.strip()


def extents(node):
    return node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)


def is_sensitive(node):
    node.clear_cache()
    return node.getState().contains(pyatspi.STATE_SENSITIVE)


def walk(node):
    """The widgets that take up room, depth first, without the many cells of tables."""
    for child in node:
        if child is None:
            continue
        if "Component" not in child.get_interfaces():  # A stack's page, which is no widget.
            yield from walk(child)
        elif extents(child).width > 0:
            yield child
            if child.getRoleName() not in ("table", "tree table"):
                yield from walk(child)


class Window:
    """A top-level window, which has the keyboard from now on."""

    def __init__(self, app, title):
        self.app = app
        self.id = wait_for(lambda: app.find_x_window(title), f"the window {title!r}")
        self.node = wait_for(lambda: app.find_frame(title), f"{title!r} in AT-SPI")
        self.focus()

    def focus(self):
        repeat_until(lambda: xdotool("windowfocus", self.id),
                     lambda: xdotool("getwindowfocus") == self.id, "the keyboard")

    def title(self):
        return xdotool("getwindowname", self.id)

    def size(self):
        fields = dict(line.split("=")
                      for line in xdotool("getwindowgeometry", "--shell", self.id).split())
        return int(fields["WIDTH"]), int(fields["HEIGHT"])

    def find(self, name, role=None):
        """The widget of this accessible name that is showing now, or None."""
        for node in walk(self.node):
            if node.name == name and role in (None, node.getRoleName()):
                return node
        return None

    def get(self, name, role=None):
        return wait_for(lambda: self.find(name, role), repr(name))

    def wait_until_gone(self, name, role=None):
        wait_for(lambda: not self.find(name, role), f"{name!r} to go")

    def wait_for_text(self, part):
        wait_for(lambda: any(part in node.name for node in walk(self.node)), repr(part))

    def point_at(self, node, across=0.5):
        """Moves the pointer to that share of the node's width."""
        boxes = []

        def is_still():
            box = extents(node)
            boxes.append((box.x, box.y, box.width, box.height))
            return len(boxes) >= 3 and len(set(boxes[-3:])) == 1

        wait_for(is_still, f"{node.name!r} to stop moving")
        x, y, width, height = boxes[-1]
        border = (self.size()[0] - extents(self.node).width) // 2
        xdotool("mousemove", "--window", self.id, border + x + int(width * across),
                border + y + height // 2)

    def click_node(self, node):
        self.point_at(node)
        xdotool("click", 1)

    def drag(self, node, start, end):
        self.point_at(node, start)
        xdotool("mousedown", 1)
        self.point_at(node, (start + end) / 2)
        self.point_at(node, end)
        xdotool("mouseup", 1)

    def click(self, name, role=None):
        self.click_node(self.get(name, role))

    def press(self, keys):
        xdotool("key", keys)

    def type(self, text):
        xdotool("type", "--delay", 2, "--", text)

    def is_checked(self, name):
        state = self.get(name).getState()
        return state.contains(pyatspi.STATE_CHECKED) or state.contains(pyatspi.STATE_PRESSED)

    def holds_entry(self, text):
        entries = (node.queryText() for node in walk(self.node) if node.getRoleName() == "text")
        return any(entry.getText(0, entry.characterCount) == text for entry in entries)

    def choose_file(self, title, path, saving=False):
        """Answers the file chooser of this title."""
        chooser = Window(self.app, title)

        def enter_path():
            if not saving:
                chooser.type("/")  # Brings up the entry for a path.
            chooser.press("ctrl+a")
            chooser.type(str(path))

        repeat_until(enter_path, lambda: chooser.holds_entry(str(path)), "the path")
        repeat_until(lambda: chooser.press("Return"), lambda: not self.app.find_x_window(title),
                     "the chooser to close")
        self.focus()


class App:
    """One run of the program, with its settings in a home folder of its own."""

    def __init__(self, program, home, *arguments, stdin=None):
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("GTK_A11Y", "NO_AT_BRIDGE", "GSETTINGS_SCHEMA_DIR")}
        environment.update(
            HOME=str(home), XDG_CONFIG_HOME=f"{home}/config", XDG_DATA_HOME=f"{home}/data",
            XDG_CACHE_HOME=f"{home}/cache", GSETTINGS_BACKEND="keyfile", GDK_BACKEND="x11",
            GSK_RENDERER="cairo", GDK_DEBUG="gl-disable", GIO_USE_VFS="local",
            G_SLICE="always-malloc", LC_ALL="C.UTF-8")
        # GTK's file chooser leaks. The sanitizers' other checks stay on.
        environment["ASAN_OPTIONS"] = environment.get("ASAN_OPTIONS", "") + ":detect_leaks=0"
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen([program, *map(str, arguments)], env=environment,
                                        stdin=stdin, stdout=self.log, stderr=self.log)

    def check_alive(self):
        assert self.process.poll() is None, f"the program ended:\n{self.output()}"

    def output(self):
        self.log.seek(0)
        return self.log.read()

    def find_x_window(self, title):
        self.check_alive()
        ids = xdotool("search", "--all", "--onlyvisible", "--pid", self.process.pid,
                      "--name", title.replace("?", "[?]") + "$")
        return ids.split()[0] if ids else None

    def find_frame(self, title):
        for application in pyatspi.Registry.getDesktop(0):
            if application is not None and application.get_process_id() == self.process.pid:
                return next((frame for frame in application if frame.name.endswith(title)), None)
        return None

    def quit(self, window):
        """Quits as a user does, and checks that nothing went wrong on the way."""
        window.press("ctrl+q")
        status = self.process.wait(PATIENCE_S)
        output = self.output()
        assert status == 0 and "WARNING" not in output and "CRITICAL" not in output, output

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.log.close()
