"""Running the searches and generators that rules provide, here or on a cluster."""
