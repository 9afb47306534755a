"""The local play page: a server that holds the rules, and a page that draws what it is sent."""
