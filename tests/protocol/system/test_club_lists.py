"""The list of people and the marks on games, as the host's page writes them."""

import pytest

from carioca_engine.refusal import Refusal
from carioca_protocol.system.marks_file import load_marks, mark_game, marks_files
from carioca_protocol.system.people_file import declare_person, load_people, people_files
from tests.support.results import fingerprint_of

NORTE, SUR, PHONE = map(fingerprint_of, ("Norte", "Sur", "Sur_phone"))


def test_renaming_takes_all_of_a_persons_keys_and_keeps_the_organisers_notes(tmp_path):
    written = f"\ufeffEl club\r\nNorte; {NORTE}; paga en marzo\r\nSur: {SUR}, {PHONE} # dos\r\n"
    (tmp_path / "personas.txt").write_bytes(written.encode())
    declare_person(tmp_path, "Doña Sur", [PHONE])
    (path,) = people_files(tmp_path)
    assert load_people([path]) == {NORTE: "Norte", SUR: "Doña Sur", PHONE: "Doña Sur"}
    assert all(note in path.read_text("utf-8") for note in ("El club", "paga en marzo", "# dos"))


def test_a_name_in_use_merges_only_when_its_owner_is_named_too(tmp_path):
    declare_person(tmp_path, "Sur", [SUR])
    with pytest.raises(Refusal, match="people_name_taken"):
        declare_person(tmp_path, "sur", [PHONE])
    declare_person(tmp_path, "Sur", [SUR, PHONE])
    assert load_people(people_files(tmp_path)) == {SUR: "Sur", PHONE: "Sur"}


@pytest.mark.parametrize("name", ["S-u-r-i", "y", "and"])
def test_a_name_that_would_leave_the_list_unreadable_is_refused(tmp_path, name):
    declare_person(tmp_path, "Sur", [SUR])
    with pytest.raises(Refusal, match="people_name_unfit"):
        declare_person(tmp_path, name, [SUR])
    assert load_people(people_files(tmp_path)) == {SUR: "Sur"}


def test_a_mark_is_replaced_and_taken_off(tmp_path):
    one, other = bytes(16), b"\xab" * 16
    for game, mark in ((one, "counts"), (other, "friendly"), (one, "friendly"), (other, None)):
        mark_game(tmp_path, game, mark)
    assert load_marks(marks_files(tmp_path)) == {one: "friendly"}


def test_a_mistyped_mark_is_refused_with_its_line(tmp_path):
    (tmp_path / "marks.txt").write_text(f"# notes\n{'AB' * 16}: Amistosa\n{'ab' * 15} friendly\n")
    with pytest.raises(Refusal) as refused:
        load_marks(marks_files(tmp_path))
    assert refused.value.details["line"] == 3
