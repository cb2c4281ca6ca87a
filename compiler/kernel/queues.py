"""Variables that are queues. All owners' entries share a list: 16 times each, and its owner."""

from fishbook.compiler.plan.primitives import Ints, Reason, fail


def head_of(owner: int, *, queue: Ints) -> int:
    for index in range(len(queue)):
        if queue[index] & 15 == owner:
            return index
    return -1


def first_in(owner: int, none: int, *, queue: Ints) -> int:
    index = head_of(owner, queue=queue)
    return queue[index] >> 4 if index >= 0 else none


def set_first(owner: int, entry: int, *, queue: Ints) -> None:
    index = head_of(owner, queue=queue)
    if index >= 0:
        queue[index] = 16 * entry + owner
    else:
        queue.append(16 * entry + owner)


def advance(owner: int, *, queue: Ints) -> None:
    index = head_of(owner, queue=queue)
    if index >= 0:
        queue.pop(index)


def place_in_queue(owner: int, entry: int, *, queue: Ints) -> int:
    for index in range(len(queue)):
        if queue[index] & 15 == owner and queue[index] >> 4 == entry:
            return index
    return -1


def unqueue(owner: int, entry: int, *, queue: Ints) -> None:
    index = place_in_queue(owner, entry, queue=queue)
    if index >= 0:
        queue.pop(index)


def enqueue(owner: int, entry: int, most: int, too_long: Reason, *, queue: Ints) -> None:
    length = 0
    for each in queue:
        if each & 15 == owner:
            length += 1
    if length >= most:
        fail(too_long)
    queue.append(16 * entry + owner)
