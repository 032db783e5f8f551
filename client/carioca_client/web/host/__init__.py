"""The gateway's side of the host's pages: it keeps what they show, and does what they ask."""
