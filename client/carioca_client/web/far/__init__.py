"""Guests from outside the home network, who come through the host's own tunnel or proxy."""
