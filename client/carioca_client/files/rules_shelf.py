"""The rules of whoever is at this computer: the presets, those saved here, and any file."""

from carioca_client.files.saved_rules import find_rules, known_rules, save_rules
from carioca_engine.rules.presets import DEFAULT_PRESET


class OwnRules:
    can_save = True
    usual = DEFAULT_PRESET
    names = staticmethod(known_rules)
    find = staticmethod(find_rules)
    save = staticmethod(save_rules)
