"""Each target prints a plan, and decides nothing. Others may use `python`, `c` and `js`."""
