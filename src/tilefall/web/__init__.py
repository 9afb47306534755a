"""The play page: actions that hold the rules and the solver, their server, and the page itself."""
