"""Modules and style sheets joined into one, for a page that carries its own."""

import subprocess

import pytest

from carioca_client.records.html.scripts import joined_modules, joined_styles
from tests.support.needs import needs_program


def written(folder, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text)
    return folder


def test_joined_modules_run_as_they_would_apart(tmp_path):
    folder = written(
        tmp_path,
        main_js='import {\n  own as other,\n  later,\n} from "./b.js";\n// A note.\n'
        'const own = "a // b /* c */";\nconsole.log(own, other, typeof later);\n',
        b_js='/**\n * A note.\n */\nexport const own = "d";\nexport async function later() {}\n',
    )
    script = joined_modules(folder / "main.js")
    assert "note" not in script
    ran = subprocess.run([needs_program("node")], input=script, text=True, capture_output=True)
    assert ran.stdout == "a // b /* c */ d function\n"


@pytest.mark.parametrize(
    "other", ["export default 1;\n", "export let a = 1;\n", 'import { a } from "./main.js";\n']
)
def test_what_cannot_be_joined_is_refused_by_name(tmp_path, other):
    folder = written(tmp_path, main_js='import { a } from "./b.js";\n', b_js=other)
    with pytest.raises(ValueError, match=r"b\.js"):
        joined_modules(folder / "main.js")


def test_style_sheets_are_joined_in_order(tmp_path):
    folder = written(
        tmp_path,
        all_css='/* A note. */\n@import "./b.css";\n@import "./a.css";\n',
        a_css="a {\n  top: 0;\n}\n",
        b_css="b {\n  top: 1px;\n}\n",
    )
    assert "".join(joined_styles(folder / "all.css").split()) == "b{top:1px;}a{top:0;}"
