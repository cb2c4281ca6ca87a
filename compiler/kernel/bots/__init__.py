"""The bundled bots, written once for every game and every target.

They play on a scratch copy of the deal. All their sums are whole numbers below 2 ** 53, so that one
seed chooses alike in every target. Others may use `mind.MIND`, and the files' text.
"""
