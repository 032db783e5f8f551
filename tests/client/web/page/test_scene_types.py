from scripts.scene_types import TYPES_FILE, declarations


def test_the_pages_types_are_the_presenters():
    assert TYPES_FILE.read_text("utf-8") == declarations(), "run python -m scripts.scene_types"
