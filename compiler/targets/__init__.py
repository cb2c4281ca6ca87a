"""Each target prints a plan, and decides nothing. Others may use `python` and `c`."""
