"""A window from which a file can be dragged, as from a file manager. Usage: drag_source.py FILE"""

import sys
from pathlib import Path

import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

uris = GLib.Bytes.new(f"{Path(sys.argv[1]).as_uri()}\r\n".encode())
label = Gtk.Label(label="The file")
label.add_controller(Gtk.DragSource(
    content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uris)))
Gtk.Window(title="Files", child=label, default_width=160, default_height=120).present()
GLib.MainLoop().run()
