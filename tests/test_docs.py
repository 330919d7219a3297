"""Runs the examples in the README and the manual, each page in a fresh folder."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)


def name(page):
    return str(page.relative_to(ROOT))


def has_examples(page):
    return any(kind in ("console", "python") for kind, _ in BLOCK.findall(page.read_text("utf-8")))


@pytest.mark.parametrize("page", [page for page in PAGES if has_examples(page)], ids=name)
def test_the_examples_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for kind, text in BLOCK.findall(page.read_text("utf-8")):
        if found := re.match(r"# file: (\S+)\n", text):
            Path(found[1]).write_text(text[found.end() :], "utf-8")
        elif kind == "python":
            exec(compile(text, name(page), "exec"), names)
        elif kind == "console":
            for command in re.findall(r"^\$ tiltdodge (.*)", text.replace("\\\n", " "), re.M):
                words, _, output = command.partition(" > ")
                printed = cli(*shlex.split(words, comments=True)).stdout
                if output:
                    Path(output.split()[0]).write_text(printed, "utf-8")


def links(page):
    """Each as the file that it leads to, and the heading there."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name)
def test_the_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    listed = {target for target, _ in links(ROOT / "README.md")}
    shown = {target for page in PAGES for target, _ in links(page)}
    assert set(ROOT.resolve().glob("docs/*.md")) <= listed
    assert set(ROOT.resolve().glob("docs/*.png")) <= shown
