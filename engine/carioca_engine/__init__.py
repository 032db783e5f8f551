"""The rules of Carioca. No input or output, and no randomness but what is passed in."""
