"""Information set Monte Carlo tree search, with one tree from the mover's point of view.

Random play to the end of a deal says little about one move, so a playout is judged mostly by how
it stands after a few sensible moves: the points made, and the worth of the cards won.
"""

from fishbook.compiler.kernel.bots.chance import chance_below, logarithm, square_root, zeros
from fishbook.compiler.kernel.bots.guesses import imagine, moves_now, play_move, report_endless
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, ONE_POINT, mind
from fishbook.compiler.kernel.bots.options import is_same_move, keep_best, move_in_guess, put_first
from fishbook.compiler.kernel.bots.rewards import lead_in, merits_now, sides_that_won
from fishbook.compiler.kernel.bots.worths import best_liked, liking_for, worth_won
from fishbook.compiler.kernel.seats import side_of
from fishbook.compiler.kernel.staging import guarded
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Ints, Move, Moves, quotient

FIRST_CHILD, NEXT_CHILD, NODE_VISITS, NODE_CHANCES, NODE_REWARDS = 0, 1, 2, 3, 4
"""A node is a run of `mind.tree`. Its chances are the playouts that could have made its move, and
it has a reward for each side. The root is first, and then a node for each ranked option."""
OF_REWARDS, OF_ENDINGS = 0, 3
"""Where `mind.spreads` has a count, a total and a total of deviations."""
TURNS_AHEAD = 2
PRIOR_VISITS = 3
"""How many playouts a move's worth counts for."""
CONTENDERS = 3
MOST_CHILDREN = 40
MOST_NODES = 1_000_000
WORK_FOR_A_PLAYOUT = 3000


def node_size() -> int:
    return NODE_REWARDS + deal.sides


def add_node(branch: Move) -> int:
    node = len(mind.tree)
    for _ in range(node_size()):
        mind.tree.append(0)
    mind.branches.append(branch)
    return node


def child_of(node: int, branch: Move) -> int:
    size = node_size()
    child = mind.tree[node + FIRST_CHILD]
    while child:
        if is_same_move(mind.branches[child // size], branch):
            return child
        child = mind.tree[child + NEXT_CHILD]
    child = add_node(branch)
    mind.tree[child + NEXT_CHILD] = mind.tree[node + FIRST_CHILD]
    mind.tree[node + FIRST_CHILD] = child
    return child


def mean_reward(node: int, side: int) -> int:
    return quotient(mind.tree[node + NODE_REWARDS + side], mind.tree[node + NODE_VISITS])


def add_to_spread(of: int, figure: int) -> None:
    mind.spreads[of] += 1
    mind.spreads[of + 1] += figure
    off = figure - quotient(mind.spreads[of + 1], mind.spreads[of])
    mind.spreads[of + 2] += max(off, -off)


def deviation(of: int) -> int:
    """Roughly the standard one, which fits the search to any game's scale of points."""
    if not mind.spreads[of + 2]:
        return ONE_POINT
    return 5 * mind.spreads[of + 2] // (4 * mind.spreads[of])


def most_promising(node: int, side: int, moves: Moves) -> int:
    """Of the later moves. One little tried is judged by the cards it wins."""
    usual = mean_reward(node, side) - worth_won(moves[best_liked(moves)])
    reach = 7 * deviation(OF_REWARDS) // 10
    best = 0
    most = -BEYOND_ALL
    for at in range(len(moves)):
        child = child_of(node, moves[at])
        mind.tree[child + NODE_CHANCES] += 1
        visits = mind.tree[child + NODE_VISITS]
        prior = PRIOR_VISITS * (usual + worth_won(moves[at]))
        promise = quotient(mind.tree[child + NODE_REWARDS + side] + prior, visits + PRIOR_VISITS)
        doubt = 200 * logarithm(mind.tree[child + NODE_CHANCES]) // (2 * visits + 1)
        promise += reach * square_root(doubt) // 100
        if promise > most:
            best = at
            most = promise
    return best


def play_at_random() -> None:
    moves = moves_now()
    play_move(moves[chance_below(len(moves))])


def judge_playout(won: Ints) -> Ints:
    """One part the end, where winning adds a deviation, to four parts the standing."""
    blend = merits_now()
    parts = 0 if deal.over else 4
    while not deal.over:
        play_at_random()
    ending = merits_now()
    add_to_spread(OF_ENDINGS, lead_in(ending, side_of(mind.seat)))
    winners = sides_that_won()
    for side in winners:
        ending[side] += deviation(OF_ENDINGS) // len(winners)
    for side in range(deal.sides):
        blend[side] = quotient(parts * (blend[side] + won[side]) + ending[side], parts + 1)
    return blend


@guarded
def grow_tree(option: int, first: int) -> bool:
    """One playout, which starts with this option, whose node is given."""
    chosen = move_in_guess(option)
    path = [0, first]
    won = zeros(deal.sides)
    side = side_of(mind.seat)
    played = 0
    in_tree = True
    while not deal.over:
        won[side] += worth_won(chosen)
        play_move(chosen)
        played += 1
        node = path[len(path) - 1]
        in_tree = in_tree and mind.tree[node + NODE_VISITS] >= PRIOR_VISITS
        is_far = played >= TURNS_AHEAD * deal.players and played % deal.players == 0
        if deal.over or (is_far and not in_tree):
            break
        side = side_of(deal.turn)
        moves = moves_now()
        in_tree = in_tree and len(moves) <= MOST_CHILDREN and len(mind.branches) < MOST_NODES
        if in_tree:
            chosen = moves[most_promising(node, side, moves)]
            path.append(child_of(node, chosen))
        else:
            chosen = moves[best_liked(moves)]
    blend = judge_playout(won)
    add_to_spread(OF_REWARDS, lead_in(blend, side_of(mind.seat)))
    for side in range(deal.sides):
        reward = lead_in(blend, side)
        for node in path:
            mind.tree[node + NODE_REWARDS + side] += reward
    for node in path:
        mind.tree[node + NODE_VISITS] += 1
    return True


def search_tree(budget: int) -> None:
    """Rates the options that were well tried in so many playouts. A crowded table gets fewer."""
    for option in range(len(mind.options)):
        mind.likings[option] = liking_for(mind.options[option])
    keep_best(MOST_CHILDREN)
    mind.tree = []
    mind.branches = []
    mind.spreads = []
    for _ in range(6):
        mind.spreads.append(0)
    add_node(mind.options[0])
    nodes = zeros(len(mind.options))
    for option in mind.ranked:
        nodes[option] = add_node(mind.options[option])
    side = side_of(mind.seat)
    failures = 0
    while (
        mind.tree[NODE_VISITS] < budget
        and failures < 4 * budget
        and mind.work < WORK_FOR_A_PLAYOUT * budget
    ):
        if not imagine():
            report_endless()
            failures += 1
            continue
        reach = 2 * deviation(OF_REWARDS)
        for option in mind.ranked:
            visits = mind.tree[nodes[option] + NODE_VISITS]
            mind.merits[option] = BEYOND_ALL - mind.tree[nodes[option] + NODE_CHANCES]
            if visits or mind.tree[nodes[option] + NODE_CHANCES] > PRIOR_VISITS:
                tried = max(visits, mind.tree[nodes[option] + NODE_CHANCES])
                doubt = 16 * reach // square_root(256 * tried)
                mind.merits[option] = mean_reward(nodes[option], side) + doubt
        put_first(CONTENDERS)  # they share one guess, and so its luck
        for at in range(min(min(CONTENDERS, len(mind.ranked)), budget - mind.tree[NODE_VISITS])):
            option = mind.ranked[at]
            mind.tree[nodes[option] + NODE_CHANCES] += 1
            if not grow_tree(option, nodes[option]):
                report_endless()
                failures += 1
    most = 0
    for option in mind.ranked:
        most = max(most, mind.tree[nodes[option] + NODE_VISITS])
    for option in mind.ranked:
        is_tried = 2 * mind.tree[nodes[option] + NODE_VISITS] >= most
        mind.merits[option] = mean_reward(nodes[option], side) if is_tried else -BEYOND_ALL
