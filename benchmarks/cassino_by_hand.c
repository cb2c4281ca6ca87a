// Random two-player Cassino, written and tuned for that one job: a yardstick for the native back end.
//
//     cc -O3 -march=native cassino_by_hand.c -o cassino && ./cassino 500000
//
// Card 4 * (rank - 1) + suit is that bit of a mask; suit 1 is diamonds and suit 3 spades. Each turn
// lists every move once, in no set order. The totals that the loose cards can make are found first,
// as bits, so that a search is begun only where it will find something, and at most once a turn.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef uint64_t Mask;
typedef struct { Mask cards; int value, bound, single; } Build;
typedef struct { const Mask *sets; int length; } Sets;

enum { PACK = 52, VALUE_AT = 56, MOST = 1 << 18 };
static const Mask CLUBS = 0x1111111111111, NUMERALS = (1ull << 40) - 1, CARDS = (1ull << PACK) - 1;

static uint64_t seed = 2024;
static Mask loose, built;
static Build builds[PACK];
static int build_count;

// What has been found this turn, by total. Bit n of `have_` says that entry n is good.
static Mask store[4 * MOST], *stored;
static Sets groups[11], unions[11];
static uint32_t totals, have_groups, have_unions;
static const Mask NOTHING[1] = {0};

static inline uint32_t random_below(uint32_t bound) {
    seed *= 0xd1342543de82ef95;
    seed += 1;
    return (seed >> 32) * bound >> 32;
}

static inline int rank_of_lowest(Mask cards) { return __builtin_ctzll(cards) / 4 + 1; }
static inline Mask of_rank(int rank) { return 15ull << 4 * (rank - 1); }
static inline Mask up_to(int rank) { return (1ull << 4 * rank) - 1; }

// Bit n is set if one of these cards is a numeral worth n.
static inline uint32_t values_in(Mask cards) {
    cards |= cards >> 2;
    cards = (cards | cards >> 1) & CLUBS & NUMERALS;
    cards = (cards | cards >> 3) & 0x0303030303;
    cards = (cards | cards >> 6) & 0x03000f000f;
    return ((cards | cards >> 12 | cards >> 24) & 0x3ff) << 1;
}

// Bit n is set if some of these cards total n, for n up to 10. Stops above the pack count for more.
static inline uint32_t totals_in(Mask cards) {
    uint32_t found = 1;
    cards = (cards & NUMERALS) | 0xffull << 40;
    for (int step = 0; step < 5; step++, cards &= cards - 1) found |= found << rank_of_lowest(cards);
    for (; cards & NUMERALS; cards &= cards - 1) found |= found << rank_of_lowest(cards);
    return found & 0x7ff;
}

static Mask *list_groups(Mask *out, Mask chosen, Mask pool, int total) {
    for (Mask last = pool & of_rank(total); last; last &= last - 1) *out++ = chosen | (last & -last);
    for (Mask small = pool & up_to(total / 2); small; small &= small - 1) {
        Mask card = small & -small;
        int rest = total - rank_of_lowest(small);
        if (totals >> rest & 1) out = list_groups(out, chosen | card, pool & -(2 * card), rest);
    }
    return out;
}

// The groups of loose cards with a total that they are known to make.
static inline Sets groups_of(int total) {
    if (!(have_groups >> total & 1)) {
        have_groups |= 1 << total;
        Mask *start = stored;
        stored = list_groups(start, 0, loose, total);
        groups[total] = (Sets){start, stored - start};
    }
    return groups[total];
}

static inline Mask *add_new(Mask *start, Mask *end, Mask set) {
    int known = 0;
    for (Mask *at = start; at < end; at++) known |= *at == set;
    *end = set;
    return end + !known;
}

// Every way to take any number of separate groups with this total. Taking none comes first.
static inline Sets unions_of(int total) {
    if (!(totals >> total & 1)) return (Sets){NOTHING, 1};
    if (!(have_unions >> total & 1)) {
        have_unions |= 1 << total;
        Sets parts = groups_of(total);
        Mask *start = stored, *end = start;
        *end++ = 0;
        for (int part = 0; part < parts.length; part++) {
            Mask group = parts.sets[part], *old = end;
            *end++ = group;
            for (Mask *at = start + 1; at < old; at++)
                if (!(*at & group)) end = add_new(start, end, *at | group);
        }
        stored = end;
        unions[total] = (Sets){start, end - start};
    }
    return unions[total];
}

static inline Mask *add_all(Mask *out, Mask move, Sets sets, int from) {
    for (int at = from; at < sets.length; at++) *out++ = move | sets.sets[at];
    return out;
}

// The moves in which loose cards supply what a card lacks of a value, and any further groups join.
static inline Mask *add_joins(Mask *out, Mask move, int lacking, int value, int from) {
    Sets more = unions_of(value);
    if (!lacking) return add_all(out, move, more, from);
    Sets firsts = groups_of(lacking);
    Mask *start = out;
    out = add_all(out, move, firsts, 0);
    for (int at = 1; at < more.length; at++)
        for (int first = 0; first < firsts.length; first++)
            if (!(more.sets[at] & firsts.sets[first]))
                out = add_new(start + firsts.length, out, move | more.sets[at] | firsts.sets[first]);
    return out;
}

// A move is a mask of the card played and the cards it takes, with the value of a build above them.
static inline Mask random_move(int seat, Mask hand) {
    static Mask moves[MOST];
    Mask *out = moves;
    uint32_t owned = 0, build_values = 0;
    for (int at = 0; at < build_count; at++) {
        build_values |= 1 << builds[at].value;
        owned |= (builds[at].bound >> seat & 1) << builds[at].value;
    }
    totals = totals_in(loose);
    have_groups = have_unions = 0;
    stored = store;
    for (Mask left = hand; left; left &= left - 1) {
        Mask card = left & -left;
        int own = rank_of_lowest(left);
        uint32_t held = values_in(hand ^ card);
        *out = card;
        out += !owned;
        Mask *start = out;
        if (own > 10) {
            Mask twins = loose & of_rank(own);
            *out = card | twins;
            out += __builtin_popcountll(twins) == 3;
            for (; twins; twins &= twins - 1) *out++ = card | (twins & -twins);
            continue;
        }
        if (build_values >> own & 1) {
            *out++ = card;
            out = add_all(out, card, unions_of(own), 1);
            for (Build *build = builds; build < builds + build_count; build++)
                if (build->value == own) out = add_all(out, build->cards, (Sets){start, out - start}, 0);
            *start = *--out;
        } else {
            out = add_all(out, card, unions_of(own), 1);
        }
        uint32_t reached = held & totals << own;
        for (uint32_t values = reached; values; values &= values - 1) {
            int value = __builtin_ctz(values);
            out = add_joins(out, card | (Mask)value << VALUE_AT, value - own, value, 1);
        }
        if ((reached & build_values) | (held & build_values << own)) {
            for (Build *build = builds; build < builds + build_count; build++) {
                int value = build->value, raised = value + own;
                Mask move = card | build->cards;
                if (reached >> value & 1) out = add_joins(out, move | (Mask)value << VALUE_AT, value - own, value, 0);
                if (build->single & held >> raised) out = add_joins(out, move | (Mask)raised << VALUE_AT, 0, raised, 0);
            }
        }
        if (owned & ~held) {  // the last card for a build of its own must take that build
            Mask needed = 0, *kept = start;
            for (Build *build = builds; build < builds + build_count; build++)
                if (build->bound >> seat & ~held >> build->value & 1) needed |= build->cards;
            for (Mask *at = start; at < out; at++) {
                *kept = *at;
                kept += (*at & needed) == needed;
            }
            out = kept;
        }
    }
    return moves[random_below(out - moves)];
}

static inline int total_of(Mask cards) {
    int total = 0;
    for (; cards; cards &= cards - 1) total += rank_of_lowest(cards);
    return total;
}

static inline void make_build(int seat, Mask cards, int value) {
    Build *build = builds;
    while (build < builds + build_count && !(build->cards & cards)) build++;
    if (build == builds + build_count) build_count++, build->value = 0;
    int bound = build->value == value ? build->bound : 0;
    *build = (Build){cards, value, bound | 1 << seat, total_of(cards) == value};
    built |= cards;
}

static int play_deal(void) {
    static uint8_t deck[PACK];
    for (int card = 0; card < PACK; card++) {
        int place = random_below(card + 1);
        deck[card] = deck[place];
        deck[place] = card;
    }
    loose = 1ull << deck[0] | 1ull << deck[1] | 1ull << deck[2] | 1ull << deck[3];
    built = build_count = 0;
    Mask piles[2] = {0, 0};
    int scores[2] = {0, 0}, last_taker = 0;
    for (const uint8_t *next = deck + 4; next < deck + PACK; next += 8) {
        Mask hands[2] = {0, 0};
        for (int card = 0; card < 8; card++) hands[card / 4] |= 1ull << next[card];
        for (int turn = 0; turn < 8; turn++) {
            int seat = turn % 2;
            Mask move = random_move(seat, hands[seat]), cards = move & CARDS;
            hands[seat] &= ~cards;
            if (move >> VALUE_AT) {
                loose &= ~cards;
                make_build(seat, cards, move >> VALUE_AT);
            } else if (cards & (cards - 1)) {
                loose &= ~cards;
                if (cards & built) {
                    built &= ~cards;
                    for (int at = build_count; at--;)
                        if (builds[at].cards & cards) builds[at] = builds[--build_count];
                }
                piles[last_taker = seat] |= cards;
                scores[seat] += !(loose | built);
            } else {
                loose |= cards;
            }
        }
    }
    piles[last_taker] |= loose;
    for (int seat = 0; seat < 2; seat++) {
        Mask pile = piles[seat];
        scores[seat] += 3 * (__builtin_popcountll(pile) > 26) + (__builtin_popcountll(pile & CLUBS << 3) > 6);
        scores[seat] += 2 * (pile >> 37 & 1) + (pile >> 7 & 1) + __builtin_popcountll(pile & 15);
    }
    return scores[0] + scores[1];
}

int main(int argc, char **argv) {
    long deals = argc > 1 ? atol(argv[1]) : 500000, points = 0;
    clock_t began = clock();
    for (long deal = 0; deal < deals; deal++) points += play_deal();
    double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    printf("%.0f deals/s, %.3f points a deal\n", deals / seconds, (double)points / deals);
}
