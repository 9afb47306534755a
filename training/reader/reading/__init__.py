"""The way from a picture to a board. It needs only NumPy and Pillow."""
