"""What every game is made of: boards, steps, rules, play, and the terms of a search."""
