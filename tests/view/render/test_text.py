"""Wrapping text."""

from overworld.view.render.text import text_image, wrap_text


def test_wrapping_loses_no_letter():
    text = "A few words, and then " + "o" * 80
    lines = wrap_text(text, 16, 120)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_image(line, 16).width for line in lines) <= 122
