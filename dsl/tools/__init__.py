"""What is done with a rulebook's text besides compiling it."""
