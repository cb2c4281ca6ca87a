"""From steps to shorter and quicker steps. Others may use `folding` and `polish`."""
