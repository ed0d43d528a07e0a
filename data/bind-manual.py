"""Binds the pages of docs/ into the one file that the window's help reads.

Usage: bind-manual.py SOURCE_ROOT OUTPUT DEPFILE

Each page is a form feed, its file's name, a line break and its Markdown. The user guide comes
first, then the pages in the README's order, and then any that the README does not link to.
"""

import re
import sys
from pathlib import Path


def list_pages(root: Path) -> list[Path]:
    linked = re.findall(r"\| \[[^]]+\]\(docs/.*", (root / "README.md").read_text(encoding="utf-8"))
    order = ["user-guide.md"] + re.findall(r"docs/([\w-]+\.md)", "".join(linked))
    return sorted((root / "docs").glob("*.md"), key=lambda page: (
        order.index(page.name) if page.name in order else len(order), page.name))


def quote(path: Path) -> str:
    return re.sub(r"([ #])", r"\\\1", str(path)).replace("$", "$$")


def main() -> None:
    root, output, depfile = map(Path, sys.argv[1:])
    pages = list_pages(root)
    output.write_text(
        "".join(f"\f{page.name}\n{page.read_text(encoding='utf-8')}" for page in pages),
        encoding="utf-8")
    # The folder's own time changes when a page is added or removed.
    sources = " ".join(map(quote, [root / "README.md", root / "docs", *pages]))
    depfile.write_text(f"{quote(output)}: {sources}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
