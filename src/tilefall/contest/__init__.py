"""The contest problems: their exact answers, and finding where a program differs from them."""
