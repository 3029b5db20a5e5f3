"""The generated reference."""

import re

from overworld.describe.reference import RENEWAL, reference

from support import ROOT
from support.describe_levels import schema_command


def test_the_reference_is_current():
    done = schema_command("reference")
    assert "overworld.kernels" not in done.stderr
    is_current = done.stdout == (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert is_current, f"docs/reference.md is stale. Renew it with: {RENEWAL}"


def test_the_reference_tells_units_and_defaults_and_its_links_lead_somewhere(keep):
    page = reference(keep)
    assert "| `radius` | distance | `0.35` | Half its width. |" in page
    assert re.search(r"^\| captain \|.*speed = 64", page, re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", page, re.MULTILINE)
    anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
    assert len(set(anchors)) == len(anchors)
    assert set(re.findall(r"\]\(#(.*?)\)", page)) <= set(anchors)
