"""Rules that are only a contract, such as "2 runs", for practice."""

from carioca_engine.refusal import Refusal
from carioca_engine.rules.house_rules import with_settings
from carioca_engine.rules.presets import DEFAULT_PRESET, preset
from carioca_engine.rules.ruleset import Rules
from carioca_engine.rules.typed_contracts import typed_contracts


def practice_rules(text: str) -> Rules | None:
    """The default rules with only the contracts that the text names, or None if it names none."""
    try:
        contracts = typed_contracts(text)
    except Refusal as refusal:
        if refusal.code == "unknown_contract":
            return None
        raise
    if not contracts:
        return None
    usual = preset(DEFAULT_PRESET)
    # A turn's draw adds one card, so a larger contract needs a larger deal.
    deal = max(usual.deal_in(0), *(contract.size - 1 for contract in contracts))
    return with_settings(usual, {"hands": [it.code for it in contracts], "deal": deal})
