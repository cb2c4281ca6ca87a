"""From a rulebook to a plan, and from a plan to source code.

Others may use `loading`, `runtime`, `lower`, `plan`, and the targets.
"""
