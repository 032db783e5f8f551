"""Try it: carioca simulate --bots examples/tidy_bot.py:TidyBot,easy"""

from carioca_engine.bots import Bot
from carioca_engine.moves import TAKE, Discard, LayDown, LayOff


class TidyBot(Bot):
    def choose(self, view):
        moves = view.legal_moves()
        for move in moves:
            if isinstance(move, LayDown | LayOff):
                return move
        if discards := [move for move in moves if isinstance(move, Discard)]:
            spare = view.cards if view.is_down else view.layout().spare
            value_of = view.public.rules.value_of
            return max(discards, key=lambda move: (move.card in spare, value_of(move.card)))
        solver, offered = view.solvers[0], view.public.discards[-1]
        helps = solver.missing([*view.cards, offered]) < solver.missing(view.cards)
        return TAKE if TAKE in moves and helps and not view.is_down else moves[0]
