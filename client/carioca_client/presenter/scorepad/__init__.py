"""The scorepad, which keeps the score of a game played with real cards."""
