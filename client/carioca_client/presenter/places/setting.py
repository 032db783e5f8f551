"""A setting and its value, as a person gives them, into what is asked of the server."""

from carioca_client.words.table_options import with_typed_option
from carioca_client.words.table_settings import no_such_question, questions_named, typed_answer
from carioca_client.words.vocabulary import which_of
from carioca_client.words.wording import Words
from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import with_typed_setting
from carioca_engine.rules.settings import setting_keys
from carioca_engine.spelling import folded
from carioca_protocol.wire import requests
from carioca_protocol.wire.messages import TableInfo


def setting_request(words: Words, table: TableInfo, key: str, value: str) -> requests.Control:
    if key.isdecimal():
        if not (found := questions_named(words, table.rules, table.options, key)):
            raise no_such_question(key)
        key, value = found[0].name, typed_answer(words, found[0], value)
    if options := with_typed_option(words, table.options, key, value):
        return requests.SetOptions(options)
    try:
        return requests.SetRules(with_typed_setting(table.rules, key, value))
    except Refusal as refusal:
        begun = [it for it in setting_keys(words.language) if folded(it).startswith(folded(key))]
        if refusal.code.startswith("unknown_setting") and key and len(begun) > 1:
            raise which_of(words, begun) from None
        raise
