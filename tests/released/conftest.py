# test_promises.py opens these, each in the way that the release meant it.
collect_ignore = ["rulebooks", "stored"]
