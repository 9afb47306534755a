"""Reading a board from a picture of it. `reader.read_picture` has the steps."""
