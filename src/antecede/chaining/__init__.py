"""From link scores to chains."""
