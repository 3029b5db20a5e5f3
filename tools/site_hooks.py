"""MkDocs hooks that make a site of pages which are written to be read in the repository."""

import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from pygments.formatters import HtmlFormatter

ROOT = Path(__file__).resolve().parents[1]
HOME = "index.md"
LINK = re.compile(r"(?<=\]\()[\w./-]+(?=[#)])")
CODE = re.compile(r"`[^`\n]+`")
# The theme keeps a table's cell on one line, and these cells hold sentences.
STYLE = """
.wy-nav-content { max-width: 60rem; }
.rst-content table.docutils td, .rst-content table.docutils th { white-space: normal; }
.rst-content table.docutils td code { white-space: pre-wrap; }
.rst-content .codehilite pre code { background: none; }
"""


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add the README as the home page, the style, and the source files that pages link to."""
    files.append(File.generated(config, HOME, abs_src_path=str(ROOT / "README.md")))
    colors = HtmlFormatter().get_style_defs(".codehilite")
    files.append(File.generated(config, "site.css", content=colors + STYLE))
    linked = {
        _target(page.src_uri, link)
        for page in files.documentation_pages()
        for link in LINK.findall(page.content_string)
    }
    for path in sorted(linked):
        if not path.startswith("docs/") and (ROOT / path).is_file():
            files.append(File.generated(config, _in_site(path), abs_src_path=str(ROOT / path)))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    uri = page.file.src_uri

    def moved(link: re.Match[str]) -> str:
        return posixpath.relpath(_in_site(_target(uri, link[0])), posixpath.dirname(uri) or ".")

    # GitHub needs a bar escaped in a table's code, and Python-Markdown would show the backslash.
    markdown = CODE.sub(lambda code: code[0].replace("\\|", "|"), markdown)
    return LINK.sub(moved, markdown)


def _target(page_uri: str, link: str) -> str:
    """Where a page's link leads, from the repository's root."""
    folder = "" if page_uri == HOME else posixpath.dirname(f"docs/{page_uri}")
    return posixpath.normpath(posixpath.join(folder, link))


def _in_site(path: str) -> str:
    """A source file gets `.txt`, so that a browser shows it."""
    if path == "README.md":
        return HOME
    return path.removeprefix("docs/") if path.startswith("docs/") else f"{path}.txt"
